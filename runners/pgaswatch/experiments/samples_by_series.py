"""Sorts launches' results by series and by commit."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median

from pgaswatch.documents import Result
from pgaswatch.job_documents import SeriesName

_SMALLEST_VALUE = 1e-100


@dataclass(frozen=True)
class Step:
    """One launch of one commit, each by its place in the experiment."""

    build: int
    launch: int


Observation = tuple[Step, Sequence[Result]]


@dataclass
class SeriesSamples:
    example: Result
    launch: int
    values: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """For each commit, each launch's median: samples of one launch are not independent."""
    faults: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def name(self) -> SeriesName:
        return SeriesName.model_validate(self.example, from_attributes=True)

    def costs(self, build: int) -> list[float]:
        """Logarithms, signed so that higher is worse."""
        sign = 1 if self.example.better == "lower" else -1
        return [sign * math.log(max(value, _SMALLEST_VALUE)) for value in self.values[build]]


def samples_by_series(observations: Iterable[Observation]) -> list[SeriesSamples]:
    all_series: dict[str, SeriesSamples] = {}
    for step, results in observations:
        for result in results:
            # Such a timing measures the kernel's scheduler, not the runtime.
            shared_a_core = result.oversubscribed or result.disturbed
            if result.status == "unsupported" or (result.status == "ok" and shared_a_core):
                continue
            series = all_series.setdefault(result.series_key(), SeriesSamples(result, step.launch))
            if result.status == "ok":
                series.values[step.build].append(median(result.samples))
            else:
                series.faults[step.build].append(result.message or "")
    return list(all_series.values())
