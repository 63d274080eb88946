"""airspeed velocity's results: a file for each commit, machine and environment."""

import math
import re
from collections.abc import Iterator
from datetime import datetime, timezone
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Measure, Origin, Reading, RunFacts
from pgaswatch.client.importing.source import Source
from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX
from pgaswatch.system.text.validation import first_error

NAME = "asv results"
# These describe the results beside them, and hold none.
DESCRIPTIONS = ("benchmarks.json", "machine.json")

_COMMIT = re.compile(r'"commit_hash"\s*:\s*"')
_RESULTS = re.compile(r'"results"\s*:\s*\{')
_KINDS = {
    "time": ("time", "s"),
    "timeraw": ("time", "s"),
    "mem": ("memory", "B"),
    "peakmem": ("peak_memory", "B"),
}
_UNITS = {"seconds": "s", "bytes": "B", "unit": ""}
_FAILED = {"status": "failed", "message": "asv recorded a failure"}
_SKIPPED = {"status": "unsupported", "message": "asv skipped it"}

_Milliseconds = Annotated[float, Field(ge=0, lt=1e14)]


class _Description(BaseModel):
    param_names: list[str] = []
    unit: str = ""


class _Entry(BaseModel):
    result: list[float | None] | float | None = None
    params: list[list[str]] | None = None
    samples: list[list[float] | None] | None = None
    version: str | None = None
    started_at: _Milliseconds | None = None


class _File(BaseModel):
    version: Literal[1, 2]
    commit_hash: str
    date: _Milliseconds | None = None
    env_name: str | None = None
    params: dict[str, Any] = {}
    result_columns: list[str] = []
    results: dict[str, Any]
    benchmark_version: dict[str, str | None] = {}
    started_at: dict[str, _Milliseconds] = {}

    def entry(self, name: str) -> _Entry:
        stored = self.results[name]
        if self.version == 2 and isinstance(stored, list):
            return _Entry.model_validate(dict(zip(self.result_columns, stored, strict=False)))
        fields = stored if isinstance(stored, dict) else {"result": stored}
        if not fields.get("params") and _is_flat(fields.get("samples")):
            fields = fields | {"samples": [fields["samples"]]}
        own = {"version": self.benchmark_version.get(name), "started_at": self.started_at.get(name)}
        return _Entry.model_validate(fields | own)


def recognises(source: Source) -> bool:
    return source.has_text('"commit_hash"', _COMMIT) and source.has_text('"results"', _RESULTS)


def read(source: Source) -> Iterator[Reading]:
    file = parse_document(source, _File)
    environment = dict(file.params)
    machine = str(environment.pop("machine", "")) or None
    origin = Origin(file.commit_hash, _moment(file.date), machine, file.env_name)
    descriptions, starts = _descriptions(source), []
    for name in file.results:
        try:
            entry = file.entry(name)
        except ValidationError as error:
            raise source.fault(None, f"{name!r}: {first_error(error)}") from None
        if entry.version:
            # It is a hash of the benchmark's code, so a step that comes with it is not a commit's.
            environment[f"{BENCHMARK_FACT_PREFIX}{name}"[:200]] = entry.version[:12]
        if entry.started_at:
            starts.append(entry.started_at)
        yield from _readings(source, origin, name, entry, descriptions.get(name, _Description()))
    source.run_facts[origin] = RunFacts(_moment(min(starts, default=None)), environment)


def _readings(
    source: Source, origin: Origin, name: str, entry: _Entry, description: _Description
) -> Iterator[Reading]:
    axes = [_axis(values) for values in entry.params or []]
    names = description.param_names
    if not axes:
        names = []
    elif len(names) != len(axes):
        names = [f"param{number}" for number in range(1, len(axes) + 1)]
        source.warn_once(
            None, f"benchmarks.json does not name the params of {name!r}; numbering them"
        )
    count = math.prod(map(len, axes))
    values = entry.result if isinstance(entry.result, list) else [entry.result]
    if entry.result is None:
        values *= count
    samples = entry.samples or [None] * count
    if not len(values) == len(samples) == count:
        raise source.fault(None, f"{name!r} has {len(values)} results for {count} sets of params")
    measure = _measure(source, name, description)
    for combination, value, own in zip(product(*axes), values, samples, strict=True):
        fields: dict[str, Any] = {"params": dict(zip(names, combination, strict=True))}
        if value is None or math.isnan(value):
            fields |= _FAILED if value is None else _SKIPPED
        elif source.keeps(None, repr(name), value):
            fields["samples"] = own or [value]
        else:
            continue
        yield source.reading(None, origin, benchmark=name, **measure._asdict(), **fields)


def _measure(source: Source, name: str, description: _Description) -> Measure:
    kind = re.match(r"timeraw|time|mem|peakmem|", name.rpartition(".")[2].lower())
    if kind and kind[0]:
        return Measure(*_KINDS[kind[0]], "lower")
    unit = _UNITS.get(description.unit, description.unit)
    return Measure("value", unit, direction(source, None, unit, name))


def _axis(values: list[str]) -> list[str | int]:
    """asv stores each value's repr. Quotes go, unless they alone tell two values apart."""
    plain: list[str | int] = [
        int(text)
        if re.fullmatch(r"-?[0-9]{1,18}", text)
        else re.sub(r"^u?'([^'\\]*)'$", r"\1", text)
        for text in values
    ]
    return plain if len(set(plain)) == len(set(values)) else list(values)


def _is_flat(samples: object) -> bool:
    return isinstance(samples, list) and any(isinstance(item, int | float) for item in samples)


def _moment(milliseconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(milliseconds / 1000, timezone.utc) if milliseconds else None


def _descriptions(source: Source) -> dict[str, _Description]:
    """asv keeps them one folder above the machine's results."""
    for folder in Path(source.name).resolve().parents[:2]:
        if (file := folder / DESCRIPTIONS[0]).is_file():
            try:
                return _parse_descriptions(file.read_bytes())
            except ValidationError as error:
                raise source.fault(None, f"{file}: {first_error(error)}") from None
    return {}


@lru_cache(maxsize=1)
def _parse_descriptions(content: bytes) -> dict[str, _Description]:
    entries = TypeAdapter(dict[str, _Description | int]).validate_json(content)
    return {name: entry for name, entry in entries.items() if isinstance(entry, _Description)}
