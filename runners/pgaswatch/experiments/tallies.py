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

    subject: int
    launch: int


Observation = tuple[Step, Sequence[Result]]


@dataclass
class SeriesTally:
    example: Result
    launch: int
    values: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """For each commit, each launch's median: samples of one launch are not independent."""
    faults: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def name(self) -> SeriesName:
        return SeriesName.model_validate(self.example, from_attributes=True)

    def costs(self, subject: int) -> list[float]:
        """Logarithms, signed so that higher is worse."""
        sign = 1 if self.example.better == "lower" else -1
        return [sign * math.log(max(value, _SMALLEST_VALUE)) for value in self.values[subject]]


def tally_series(observations: Iterable[Observation]) -> list[SeriesTally]:
    tallies: dict[str, SeriesTally] = {}
    for step, results in observations:
        for result in results:
            # Ranks that share a core time the kernel's scheduler.
            shared_a_core = result.oversubscribed or result.disturbed
            if result.status == "unsupported" or (result.status == "ok" and shared_a_core):
                continue
            tally = tallies.setdefault(result.series_key(), SeriesTally(result, step.launch))
            if result.status == "ok":
                tally.values[step.subject].append(median(result.samples))
            else:
                tally.faults[step.subject].append(result.message or "")
    return list(tallies.values())
