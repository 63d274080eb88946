"""Finds where one series steps up among a few commits, the first good and the last bad.

Plain bisection never recovers from one noisy answer. Here each round measures again the commits
that could still border the step, and only a rank test of two neighbours ends the search.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pgaswatch.job_documents import Suspect
from pgaswatch.statistics.experiments.rank_sums import Shift
from pgaswatch.statistics.experiments.samples_by_series import Observation, Step, samples_by_series

_FIRST_ROUNDS = 2
_MOST_LAUNCHES = 24
_RISK = 0.002
_RANGE_RISK = 0.02
# A position of the step remains a candidate while it is at least this likely, relative to the best.
_PLAUSIBLE = 1e-3
# The share of the suspected slowdown, in logarithms, below which a step is some other change.
_SMALLEST_SHARE = 0.4

Costs = Mapping[int, Sequence[float]]


@dataclass(frozen=True)
class BisectionExperiment:
    builds: int
    launches: int
    suspect: Suspect

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        launched = Counter(step.build for step, _ in observations if step.launch == 0)
        if launched[0] < _FIRST_ROUNDS:
            builds = set(range(self.builds))
        elif self.step(observations):
            builds = set()
        else:
            places = _plausible_places(self._costs(observations))
            builds = {build for place in places for build in place}
        wanted = sorted(build for build in builds if launched[build] < _MOST_LAUNCHES)
        return [Step(build, launch) for build in wanted for launch in range(self.launches)]

    def step(self, observations: Sequence[Observation]) -> tuple[int, int] | None:
        """The commits before and after it, with no working commit between them."""
        costs = self._costs(observations)
        if not (places := _plausible_places(costs)):
            return None
        good, bad = places[0]
        return (good, bad) if self._is_step(costs[good], costs[bad], _RISK) else None

    def narrowed(self, observations: Sequence[Observation]) -> tuple[int, int] | None:
        """For a search that ended early: the commits around every place that is still plausible."""
        costs = self._costs(observations)
        has_both_ends = {0, self.builds - 1} <= costs.keys()
        if not has_both_ends or not (places := _plausible_places(costs)):
            return None
        good, bad = min(places)[0], max(places)[1]
        before = [cost for build in costs if build <= good for cost in costs[build]]
        after = [cost for build in costs if build >= bad for cost in costs[build]]
        # Neighbours are named only by `step`, whose test is stricter.
        if len(places) == 1:
            good = max((build for build in costs if build < good), default=good)
            bad = min((build for build in costs if build > bad), default=bad)
        is_narrower = bad - good < self.builds - 1
        return (good, bad) if is_narrower and self._is_step(before, after, _RANGE_RISK) else None

    def _is_step(self, before: Sequence[float], after: Sequence[float], risk: float) -> bool:
        shift = Shift(before, after)
        is_large = shift.estimate >= _SMALLEST_SHARE * math.log1p(self.suspect.slowdown)
        return is_large and shift.bounds(risk)[0] > 0

    def untimed(self, observations: Sequence[Observation]) -> list[int]:
        """Commits that were launched, and never gave the series a timing."""
        launched = {step.build for step, _ in observations}
        return sorted(launched - set(self._costs(observations)))

    def _costs(self, observations: Sequence[Observation]) -> Costs:
        return {
            build: series.costs(build)
            for series in samples_by_series(observations)
            if series.name == self.suspect.series
            for build in range(self.builds)
            if series.values[build]
        }


def _plausible_places(costs: Costs) -> list[tuple[int, int]]:
    """Best first. The model is two levels with Laplace noise, which tolerates an outlier."""
    misfits = {}
    for good, bad in pairwise(sorted(costs)):
        before = [cost for build in costs if build <= good for cost in costs[build]]
        after = [cost for build in costs if build >= bad for cost in costs[build]]
        low, high = median(before), median(after)
        if high < low:
            low = high = median(before + after)
        misfit = sum(abs(cost - low) for cost in before) + sum(abs(cost - high) for cost in after)
        misfits[good, bad] = misfit + 1e-9
    count = sum(map(len, costs.values()))
    best = min(misfits.values(), default=0)
    places = sorted(misfits, key=misfits.__getitem__)
    return [place for place in places if (best / misfits[place]) ** count >= _PLAUSIBLE]
