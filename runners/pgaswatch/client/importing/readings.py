"""What a reader finds in a file."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from pgaswatch.documents.runs import Better, Result


class Origin(NamedTuple):
    """What was measured, where and when, as far as is known."""

    commit: str | None = None
    date: datetime | None = None
    machine: str | None = None
    config: str | None = None
    branch: str | None = None

    def overridden_by(self, given: "Origin") -> "Origin":
        return Origin._make(new or own for own, new in zip(self, given, strict=True))


NO_ORIGIN = Origin()
ORIGIN_TEXTS = ("commit", "machine", "config", "branch")


class RunFacts(NamedTuple):
    """What a file says of one origin, beyond its results."""

    started_at: datetime | None = None
    environment: Mapping[str, Any] = {}
    subject: str = ""
    was_dated: bool = False
    """Earlier releases did not read its commit, and stored it by `started_at`."""


class Measure(NamedTuple):
    metric: str
    unit: str
    better: Better


class Template(NamedTuple):
    """A valid result without its samples. A series' rows share one, and are validated once."""

    series: str
    unit: str
    better: Better
    status: str
    json: str

    @classmethod
    def of(cls, result: Result) -> "Template":
        fields = result.model_dump_json(exclude={"samples"}, exclude_defaults=True)
        return cls(result.series_key(), result.unit, result.better, result.status, fields)


class Reading(NamedTuple):
    template: Template
    samples: list[float]
    line: int | None
    origin: Origin
    launch: str | None = None
    """Readings of one series and origin that share this are the samples of one launch."""
    former: Template | None = None
    """As earlier releases named it. A project that has that series goes on with it."""

    @property
    def result(self) -> Result:
        return Result.model_validate_json(self.result_json())

    def result_json(self) -> str:
        return f'{self.template.json[:-1]},"samples":{self.samples}}}'


def join_samples(readings: Iterable[Reading]) -> list[Reading]:
    """One reading for each result. It is the launch's first, which gains the others' samples."""
    joined: list[Reading] = []
    firsts: dict[object, Reading] = {}
    for reading in readings:
        if reading.launch is not None:
            key = (reading.origin, reading.launch, reading.template[:4])
            if (first := firsts.setdefault(key, reading)) is not reading:
                first.samples.extend(reading.samples)
                continue
        joined.append(reading)
    return joined
