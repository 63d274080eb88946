"""Compares two commits, launching both again until each series' verdict is clear."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pgaswatch.experiments.rank_sums import Shift
from pgaswatch.experiments.samples_by_series import (
    Observation,
    SeriesSamples,
    Step,
    samples_by_series,
)
from pgaswatch.job_documents import Comparison, SeriesVerdict, Suspect

BASE, HEAD = 0, 1
FEWEST_ROUNDS, MOST_ROUNDS = 6, 30
FALSE_ALARM_RISK = 0.01
VERDICT_THRESHOLD = 0.05

# The test runs every second round, and once more if time runs out. Each run adds to the risk.
_INTERIM_TESTS = (MOST_ROUNDS - FEWEST_ROUNDS) // 2 + 2
_ROUNDS_TO_SEE_A_FAULT = 4
_ROUNDS_TO_GIVE_UP = 12
_LARGEST_SHIFT = 200


@dataclass(frozen=True)
class ComparisonExperiment:
    launches: int
    suspects: Sequence[Suspect] = ()
    """Only these series are judged, if there are any."""
    risk: float = FALSE_ALARM_RISK
    """Of any false regression, over all series and all interim tests."""

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        rounds = Counter(step.launch for step, _ in observations if step.build == HEAD)
        latest = max(rounds.values(), default=0)
        running = [launch for launch in range(self.launches) if rounds[launch] == latest]
        if latest >= _ROUNDS_TO_SEE_A_FAULT and latest % 2 == 0:
            judged = self._judge(observations)
            if self.suspects and any(
                comparison.verdict == "regression" for _, comparison in judged
            ):
                return []
            unsettled = {
                series.launch for series, comparison in judged if self._is_worth_more(comparison)
            }
            running = [launch for launch in running if launch in unsettled]
        if latest >= MOST_ROUNDS:
            return []
        return [Step(build, launch) for launch in running for build in (BASE, HEAD)]

    def comparisons(self, observations: Sequence[Observation]) -> list[Comparison]:
        return [comparison for _, comparison in self._judge(observations)]

    def _judge(self, observations: Sequence[Observation]) -> list[tuple[SeriesSamples, Comparison]]:
        all_series = samples_by_series(observations)
        timed = [
            series
            for series in all_series
            if series.values[BASE] and series.values[HEAD] and self._wanted(series)
        ]
        judged = [
            (series, self._compare(series, self.risk / _INTERIM_TESTS / len(timed)))
            for series in timed
        ]
        return judged + [
            (series, _breakage(series)) for series in all_series if _broke(series, observations)
        ]

    def _wanted(self, series: SeriesSamples) -> bool:
        return not self.suspects or self._suspected_slowdown(series) is not None

    def _suspected_slowdown(self, series: SeriesSamples) -> float | None:
        name = series.name
        return next((suspect.slowdown for suspect in self.suspects if suspect.series == name), None)

    def _compare(self, series: SeriesSamples, risk: float) -> Comparison:
        shift = Shift(series.costs(BASE), series.costs(HEAD))
        launches = min(len(series.values[BASE]), len(series.values[HEAD]))
        low, high = shift.bounds(0.025)
        enough = launches >= FEWEST_ROUNDS
        return Comparison(
            series=series.name,
            unit=series.example.unit,
            better=series.example.better,
            verdict=_verdict(shift, risk, self._suspected_slowdown(series))
            if enough
            else "unclear",
            base=median(series.values[BASE]),
            head=median(series.values[HEAD]),
            slowdown=_fraction(shift.estimate),
            low=_fraction(low) if math.isfinite(low) else None,
            high=_fraction(high) if math.isfinite(high) else None,
            launches=launches,
        )

    def _is_worth_more(self, comparison: Comparison) -> bool:
        """Among hundreds of series, some are always too noisy to settle."""
        looks_level = abs(comparison.slowdown or 0) < VERDICT_THRESHOLD
        hopeless = not self.suspects and looks_level and comparison.launches >= _ROUNDS_TO_GIVE_UP
        return comparison.verdict == "unclear" and not hopeless


def _verdict(shift: Shift, risk: float, suspected: float | None) -> SeriesVerdict:
    # A suspected series is unchanged once half of its suspected slowdown is ruled out.
    cleared = math.log1p(suspected / 2 if suspected else VERDICT_THRESHOLD)
    smallest = min(cleared, math.log1p(VERDICT_THRESHOLD))
    surely_above, surely_below = shift.bounds(risk)
    if surely_above > 0 and shift.estimate >= smallest:
        return "regression"
    if surely_below < 0 and shift.estimate <= -smallest:
        return "improvement"
    low, high = shift.bounds(0.025)
    if suspected:
        return "unchanged" if high < (cleared if low <= 0 else smallest) else "unclear"
    return "unchanged" if -smallest < low and high < smallest else "unclear"


def _broke(series: SeriesSamples, observations: Sequence[Observation]) -> bool:
    """It fails in every launch of the head and none of the base. Sporadic failures do not count."""
    launched = Counter(step.build for step, _ in observations if step.launch == series.launch)
    always = len(series.faults[HEAD]) == launched[HEAD] >= 2
    return always and launched[BASE] > 0 and not series.faults[BASE]


def _breakage(series: SeriesSamples) -> Comparison:
    return Comparison(
        series=series.name,
        unit=series.example.unit,
        better=series.example.better,
        verdict="broke",
        launches=len(series.faults[HEAD]),
        message=series.faults[HEAD][0],
    )


def _fraction(shift: float) -> float:
    return math.expm1(min(shift, _LARGEST_SHIFT))
