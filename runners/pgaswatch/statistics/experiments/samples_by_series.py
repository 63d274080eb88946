"""Sorts launches' results by series and by commit."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median

from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import SeriesName
from pgaswatch.statistics.experiments.coverage import Outcome

# Stands in for 0, which has no logarithm.
SMALLEST_VALUE = 1e-100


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
    outcomes: defaultdict[int, Counter[Outcome]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    messages: dict[tuple[int, Outcome], str | None] = field(default_factory=dict)
    """The first for each commit and outcome."""

    @property
    def name(self) -> SeriesName:
        return SeriesName.model_validate(self.example, from_attributes=True)

    def outcome(self, build: int) -> Outcome:
        return max(self.outcomes[build], default=Outcome.ABSENT)

    def costs(self, build: int) -> list[float]:
        """Logarithms, signed so that higher is worse."""
        sign = 1 if self.example.better == "lower" else -1
        return [sign * math.log(max(value, SMALLEST_VALUE)) for value in self.values[build]]


def samples_by_series(observations: Iterable[Observation]) -> list[SeriesSamples]:
    all_series: dict[str, SeriesSamples] = {}
    for step, results in observations:
        for result in results:
            series = all_series.setdefault(result.series_key(), SeriesSamples(result, step.launch))
            outcome = _outcome_of(result)
            series.outcomes[step.build][outcome] += 1
            series.messages.setdefault((step.build, outcome), result.message)
            if outcome == Outcome.TIMED:
                series.example = result
                series.values[step.build].append(median(result.samples))
    return list(all_series.values())


def _outcome_of(result: Result) -> Outcome:
    if result.status != "ok":
        return Outcome.UNSUPPORTED if result.status == "unsupported" else Outcome.FAILED
    # Such a timing measures the kernel's scheduler, not the runtime.
    if result.oversubscribed:
        return Outcome.OVERSUBSCRIBED
    return Outcome.DISTURBED if result.disturbed else Outcome.TIMED
