"""Sorts launches' results by series and by commit."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from pgaswatch.documents.amounts import floor_of
from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import SeriesName
from pgaswatch.statistics.experiments.coverage import Outcome
from pgaswatch.statistics.model.summaries import summarise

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
    excess: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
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
        floor = floor_of(self.example.benchmark, self.example.metric) or SMALLEST_VALUE
        return [self._sign * math.log(max(value, floor)) for value in self.values[build]]

    def mean_costs(self, build: int) -> list[float]:
        pairs = zip(self.costs(build), self.excess[build], strict=True)
        return [cost + self._sign * excess for cost, excess in pairs]

    def value_of(self, cost: float) -> float:
        return math.exp(min(self._sign * cost, 700))

    @property
    def _sign(self) -> int:
        return 1 if self.example.better == "lower" else -1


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
                typical, excess = _summary(tuple(result.samples))
                series.values[step.build].append(typical)
                series.excess[step.build].append(excess)
    return list(all_series.values())


# Every round reads all launches so far again.
@lru_cache(maxsize=2**16)
def _summary(samples: tuple[float, ...]) -> tuple[float, float]:
    typical, excess = summarise(np.array(samples))
    return float(typical), float(excess)


def _outcome_of(result: Result) -> Outcome:
    if result.status != "ok":
        return Outcome.UNSUPPORTED if result.status == "unsupported" else Outcome.FAILED
    # Such a timing measures the kernel's scheduler, not the runtime.
    if result.oversubscribed:
        return Outcome.OVERSUBSCRIBED
    return Outcome.DISTURBED if result.disturbed else Outcome.TIMED
