"""Compares two commits, launching both again until each series' verdict is clear."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pgaswatch.experiments.rank_sums import Shift
from pgaswatch.experiments.tallies import Observation, SeriesTally, Step, tally_series
from pgaswatch.job_documents import Comparison, SeriesVerdict, Suspect

BASE, HEAD = 0, 1
FEWEST_ROUNDS, MOST_ROUNDS = 6, 30
FALSE_ALARM_RISK = 0.01
SMALLEST_CHANGE = 0.05

# Every second round, and once more if time runs out in between. Each look could be a fluke.
_LOOKS = (MOST_ROUNDS - FEWEST_ROUNDS) // 2 + 2
_ROUNDS_TO_SEE_A_FAULT = 4
_ROUNDS_TO_GIVE_UP = 12
_LARGEST_SHIFT = 200


@dataclass(frozen=True)
class Comparing:
    launches: int
    suspects: Sequence[Suspect] = ()
    """Only these series are judged, if there are any."""
    risk: float = FALSE_ALARM_RISK
    """Of any false regression, over all series and all looks."""

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        rounds = Counter(step.launch for step, _ in observations if step.subject == HEAD)
        latest = max(rounds.values(), default=0)
        running = [launch for launch in range(self.launches) if rounds[launch] == latest]
        if latest >= _ROUNDS_TO_SEE_A_FAULT and latest % 2 == 0:
            judged = self._judge(observations)
            if self.suspects and any(it.verdict == "regression" for _, it in judged):
                return []
            unsettled = {tally.launch for tally, it in judged if self._is_worth_more(it)}
            running = [launch for launch in running if launch in unsettled]
        if latest >= MOST_ROUNDS:
            return []
        return [Step(subject, launch) for launch in running for subject in (BASE, HEAD)]

    def comparisons(self, observations: Sequence[Observation]) -> list[Comparison]:
        return [comparison for _, comparison in self._judge(observations)]

    def _judge(self, observations: Sequence[Observation]) -> list[tuple[SeriesTally, Comparison]]:
        tallies = tally_series(observations)
        timed = [it for it in tallies if it.values[BASE] and it.values[HEAD] and self._wanted(it)]
        judged = [(it, self._compare(it, self.risk / _LOOKS / len(timed))) for it in timed]
        return judged + [(it, _breakage(it)) for it in tallies if _broke(it, observations)]

    def _wanted(self, tally: SeriesTally) -> bool:
        return not self.suspects or self._alleged(tally) is not None

    def _alleged(self, tally: SeriesTally) -> float | None:
        name = tally.name
        return next((it.slowdown for it in self.suspects if it.series == name), None)

    def _compare(self, tally: SeriesTally, risk: float) -> Comparison:
        shift = Shift(tally.costs(BASE), tally.costs(HEAD))
        launches = min(len(tally.values[BASE]), len(tally.values[HEAD]))
        low, high = shift.bounds(0.025)
        enough = launches >= FEWEST_ROUNDS
        return Comparison(
            series=tally.name,
            unit=tally.example.unit,
            better=tally.example.better,
            verdict=_verdict(shift, risk, self._alleged(tally)) if enough else "unclear",
            base=median(tally.values[BASE]),
            head=median(tally.values[HEAD]),
            slowdown=_fraction(shift.estimate),
            low=_fraction(low) if math.isfinite(low) else None,
            high=_fraction(high) if math.isfinite(high) else None,
            launches=launches,
        )

    def _is_worth_more(self, comparison: Comparison) -> bool:
        """Among hundreds of series, some are always too noisy to settle."""
        looks_level = abs(comparison.slowdown or 0) < SMALLEST_CHANGE
        hopeless = not self.suspects and looks_level and comparison.launches >= _ROUNDS_TO_GIVE_UP
        return comparison.verdict == "unclear" and not hopeless


def _verdict(shift: Shift, risk: float, alleged: float | None) -> SeriesVerdict:
    # A suspect is cleared once half of what it was accused of is ruled out.
    cleared = math.log1p(alleged / 2 if alleged else SMALLEST_CHANGE)
    smallest = min(cleared, math.log1p(SMALLEST_CHANGE))
    surely_above, surely_below = shift.bounds(risk)
    if surely_above > 0 and shift.estimate >= smallest:
        return "regression"
    if surely_below < 0 and shift.estimate <= -smallest:
        return "improvement"
    low, high = shift.bounds(0.025)
    if alleged:
        return "unchanged" if high < (cleared if low <= 0 else smallest) else "unclear"
    return "unchanged" if -smallest < low and high < smallest else "unclear"


def _broke(tally: SeriesTally, observations: Sequence[Observation]) -> bool:
    """Always at the head and never at the base: a launch that fails now and then is the machine."""
    launched = Counter(step.subject for step, _ in observations if step.launch == tally.launch)
    always = len(tally.faults[HEAD]) == launched[HEAD] >= 2
    return always and launched[BASE] > 0 and not tally.faults[BASE]


def _breakage(tally: SeriesTally) -> Comparison:
    return Comparison(
        series=tally.name,
        unit=tally.example.unit,
        better=tally.example.better,
        verdict="broke",
        launches=len(tally.faults[HEAD]),
        message=tally.faults[HEAD][0],
    )


def _fraction(shift: float) -> float:
    return math.expm1(min(shift, _LARGEST_SHIFT))
