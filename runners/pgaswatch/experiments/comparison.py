"""Compares two commits, launching both again until each series' verdict is clear."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pgaswatch.experiments.coverage import (
    LAUNCH_METRIC,
    NO_LONGER_REPORTED,
    Omission,
    Outcome,
    omission,
)
from pgaswatch.experiments.large_slowdowns import Estimate, large_slowdowns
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
# A series that sometimes fails at the base must have worked this often there to count as broken.
_SUCCESSES_TO_BREAK = 5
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
            all_series = samples_by_series(observations)
            judged = self._judge(all_series)
            if self.suspects and any(
                comparison.verdict == "regression" for _, comparison in judged
            ):
                return []
            unsettled = {
                series.launch for series, comparison in judged if self._is_worth_more(comparison)
            }
            if latest < _ROUNDS_TO_GIVE_UP:
                launched = Counter(step for step, _ in observations)
                unsettled |= {
                    series.launch
                    for series in all_series
                    if _stopped(series)
                    and self._wanted(series)
                    and not self._broke(series, launched)
                }
            running = [launch for launch in running if launch in unsettled]
        if latest >= MOST_ROUNDS:
            return []
        return [Step(build, launch) for launch in running for build in (BASE, HEAD)]

    def comparisons(self, observations: Sequence[Observation]) -> list[Comparison]:
        """The series that have timings of both commits, and those that broke."""
        all_series = samples_by_series(observations)
        launched = Counter(step for step, _ in observations)
        timed = [comparison for _, comparison in self._judge(all_series)]
        return _with_large_slowdowns(timed) + [
            _breakage(series) for series in all_series if self._broke(series, launched)
        ]

    def omissions(self, observations: Sequence[Observation]) -> Counter[Omission]:
        """Counts every series that `comparisons` leaves out."""
        launched = Counter(step for step, _ in observations)
        return Counter(
            omission(series.outcome(BASE), series.outcome(HEAD))
            for series in samples_by_series(observations)
            if not (series.values[BASE] and series.values[HEAD])
            and self._wanted(series)
            and not self._broke(series, launched)
            and (series.example.metric != LAUNCH_METRIC or series.outcome(HEAD))
        )

    def _judge(self, all_series: Sequence[SeriesSamples]) -> list[tuple[SeriesSamples, Comparison]]:
        timed = [
            series
            for series in all_series
            if series.values[BASE] and series.values[HEAD] and self._wanted(series)
        ]
        return [
            (series, self._compare(series, self.risk / _INTERIM_TESTS / len(timed)))
            for series in timed
        ]

    def _broke(self, series: SeriesSamples, launched: Counter[Step]) -> bool:
        """It fails or is missing in every launch of the head. Sporadic failures do not count."""
        of_base, of_head = (launched[Step(build, series.launch)] for build in (BASE, HEAD))
        if of_base < 1 or of_head < 2 or series.outcome(HEAD).worked:
            return False
        at_base = series.outcomes[BASE]
        if series.outcomes[HEAD][Outcome.FAILED] >= of_head and not at_base[Outcome.FAILED]:
            return True
        successes = sum(count for outcome, count in at_base.items() if outcome.worked)
        return successes >= min(of_base, _SUCCESSES_TO_BREAK) and self._wanted(series)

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


def _with_large_slowdowns(comparisons: list[Comparison]) -> list[Comparison]:
    """Applies only at the end. While launches remain, they settle such a series more surely."""
    estimates = [_estimate(comparison) for comparison in comparisons]
    for index in large_slowdowns(estimates, math.log1p(VERDICT_THRESHOLD)):
        comparisons[index].verdict = "regression"
    return comparisons


def _estimate(comparison: Comparison) -> Estimate:
    size, low, high = (
        math.nan if end is None else math.log1p(end) if end > -1 else -_LARGEST_SHIFT
        for end in (comparison.slowdown, comparison.low, comparison.high)
    )
    # A 95% interval is about four standard errors wide.
    return Estimate(size, size - low, (high - low) / 4)


def _stopped(series: SeriesSamples) -> bool:
    return series.outcome(BASE).worked and not series.outcome(HEAD).worked


def _breakage(series: SeriesSamples) -> Comparison:
    return Comparison(
        series=series.name,
        unit=series.example.unit,
        better=series.example.better,
        verdict="broke",
        base=median(series.values[BASE]) if series.values[BASE] else None,
        launches=max(series.outcomes[build].total() for build in (BASE, HEAD)),
        message=series.messages.get((HEAD, series.outcome(HEAD))) or NO_LONGER_REPORTED,
    )


def _fraction(shift: float) -> float:
    return math.expm1(min(shift, _LARGEST_SHIFT))
