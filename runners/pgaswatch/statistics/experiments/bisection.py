"""Finds where one series steps up among a few commits, the first good and the last bad.

Plain bisection never recovers from one noisy answer. Here each round measures again the commits
that could still border the step, and only an exact test of two neighbours ends the search.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from pgaswatch.job_documents import Suspect
from pgaswatch.statistics.constants import FEWEST_ROUNDS, MOST_LOG_RATIO, RISK
from pgaswatch.statistics.experiments.intermittent import Tally, most_rounds, suspects_tally
from pgaswatch.statistics.experiments.rank_sums import Shift
from pgaswatch.statistics.experiments.samples_by_series import Observation, Step, samples_by_series
from pgaswatch.statistics.model.interleaved import interleaved_fit
from pgaswatch.statistics.model.odds import Fit
from pgaswatch.statistics.model.rates import rate_fit

Place = tuple[int, int]
"""The commits before and after a step, with no working commit between them."""


class _Costs:
    """What the launches show of a slower series."""

    def __init__(self, costs: dict[int, list[float]], slowdown: float) -> None:
        self.builds, self._costs, self._slowdown = sorted(costs), costs, slowdown

    def fit(self) -> Fit | None:
        commits = [np.array(self._costs[build]) for build in self.builds]
        return interleaved_fit(commits, commits)

    def differ(self, before: Sequence[int], after: Sequence[int], risk: float) -> bool:
        old, new = ([each for at in side for each in self._costs[at]] for side in (before, after))
        shift = Shift(old, new)
        # A much smaller step is some other change.
        return shift.estimate >= 2 / 5 * math.log1p(self._slowdown) and shift.bounds(risk)[0] > 0


class _Hits:
    """What the launches show of a failure or a stall that hits some of them."""

    def __init__(self, tally: Tally) -> None:
        self.builds, self._tally = sorted(+tally.launches), tally

    def fit(self) -> Fit | None:
        counts = self._tally.hits, self._tally.launches
        return rate_fit(*(np.array([each[build] for build in self.builds]) for each in counts))

    def differ(self, before: Sequence[int], after: Sequence[int], risk: float) -> bool:
        return self._tally.chance(before, after) <= risk


@dataclass(frozen=True)
class BisectionExperiment:
    builds: int
    launches: int
    suspect: Suspect

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        launched = Counter(step.build for step, _ in observations if step.launch == 0)
        seen = self._seen(observations)
        if launched[0] < 2:
            builds = set(range(self.builds))
        elif self.step(observations):
            builds = set()
        else:
            builds = {build for place in _plausible_places(seen) for build in place}
        wanted = sorted(build for build in builds if launched[build] < most_rounds([self.suspect]))
        return [Step(build, launch) for build in wanted for launch in range(self.launches)]

    def step(self, observations: Sequence[Observation]) -> Place | None:
        seen = self._seen(observations)
        if len(places := _plausible_places(seen)) != 1:
            return None
        good, bad = places[0]
        # The test is repeated after every round, and each time takes some of the risk.
        return places[0] if seen.differ([good], [bad], RISK / FEWEST_ROUNDS) else None

    def narrowed(self, observations: Sequence[Observation]) -> Place | None:
        """For a search that ended early: the commits around every place that is still plausible."""
        seen = self._seen(observations)
        if not {0, self.builds - 1} <= {*seen.builds} or not (places := _plausible_places(seen)):
            return None
        good, bad = min(places)[0], max(places)[1]
        before = [build for build in seen.builds if build <= good]
        after = [build for build in seen.builds if build >= bad]
        # Neighbours are named only by `step`, whose test is stricter.
        if len(places) == 1:
            good, bad = before[-2:][0], after[:2][-1]
        is_narrower = bad - good < self.builds - 1
        return (good, bad) if is_narrower and seen.differ(before, after, RISK) else None

    def untimed(self, observations: Sequence[Observation]) -> list[int]:
        """Commits that were launched, and never told anything of the series."""
        launched = {step.build for step, _ in observations}
        return sorted(launched - set(self._seen(observations).builds))

    def _seen(self, observations: Sequence[Observation]) -> _Costs | _Hits:
        suspect, all_series = self.suspect, samples_by_series(observations)
        if suspect.intermittent:
            tally = suspects_tally(suspect, all_series, observations)
            return _Hits(tally) if tally else _Costs({}, 0)
        costs = {
            build: series.costs(build)
            for series in all_series
            if series.name == suspect.series
            for build in range(self.builds)
            if series.values[build]
        }
        return _Costs(costs, suspect.slowdown)


def _plausible_places(seen: _Costs | _Hits) -> list[Place]:
    """Best first. A place stays unless the launches speak against it as much as an outlier can."""
    places = list(pairwise(seen.builds))
    if not places or (fit := seen.fit()) is None:
        return places
    log_odds = replace(fit, jump_prior=np.triu(fit.jump_prior)).log_odds(0, len(fit))
    best_first = np.argsort(-log_odds, kind="stable")
    return [places[at] for at in best_first if log_odds[at] >= log_odds.max() - MOST_LOG_RATIO]
