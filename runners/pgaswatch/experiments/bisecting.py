"""Finds where one series steps up among a few commits, the first good and the last bad.

Plain bisection never recovers from one noisy answer. Here each round launches every commit that
the step could still be beside, and only a rank test of two neighbours ends the search.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pgaswatch.experiments.rank_sums import Shift
from pgaswatch.experiments.tallies import Observation, Step, tally_series
from pgaswatch.job_documents import Suspect

_FIRST_ROUNDS = 2
_MOST_LAUNCHES = 24
_RISK = 0.002
# A place is kept in play while it is at least this likely, relative to the best.
_PLAUSIBLE = 1e-3
# Of the whole slowdown, as logarithms. A smaller step is not the one that was asked about.
_SMALLEST_SHARE = 0.4

Costs = Mapping[int, Sequence[float]]


@dataclass(frozen=True)
class Bisecting:
    subjects: int
    launches: int
    suspect: Suspect

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        launched = Counter(step.subject for step, _ in observations if step.launch == 0)
        if launched[0] < _FIRST_ROUNDS:
            subjects = set(range(self.subjects))
        elif self.step(observations):
            subjects = set()
        else:
            places = _plausible_places(self._costs(observations))
            subjects = {subject for place in places for subject in place}
        wanted = sorted(subject for subject in subjects if launched[subject] < _MOST_LAUNCHES)
        return [Step(subject, launch) for subject in wanted for launch in range(self.launches)]

    def step(self, observations: Sequence[Observation]) -> tuple[int, int] | None:
        """The commits before and after it, with no working commit between them."""
        costs = self._costs(observations)
        if not (places := _plausible_places(costs)):
            return None
        good, bad = places[0]
        shift = Shift(costs[good], costs[bad])
        is_large = shift.estimate >= _SMALLEST_SHARE * math.log1p(self.suspect.slowdown)
        return (good, bad) if is_large and shift.bounds(_RISK)[0] > 0 else None

    def untimed(self, observations: Sequence[Observation]) -> list[int]:
        """Commits that were launched, and never gave the series a timing."""
        launched = {step.subject for step, _ in observations}
        return sorted(launched - set(self._costs(observations)))

    def _costs(self, observations: Sequence[Observation]) -> Costs:
        return {
            subject: tally.costs(subject)
            for tally in tally_series(observations)
            if tally.name == self.suspect.series
            for subject in range(self.subjects)
            if tally.values[subject]
        }


def _plausible_places(costs: Costs) -> list[tuple[int, int]]:
    """Best first. The model is two levels with Laplace noise, which forgives an outlier."""
    misfits = {}
    for good, bad in pairwise(sorted(costs)):
        before = [cost for subject in costs if subject <= good for cost in costs[subject]]
        after = [cost for subject in costs if subject >= bad for cost in costs[subject]]
        low, high = median(before), median(after)
        if high < low:
            low = high = median(before + after)
        misfit = sum(abs(it - low) for it in before) + sum(abs(it - high) for it in after)
        misfits[good, bad] = misfit + 1e-9
    count = sum(map(len, costs.values()))
    best = min(misfits.values(), default=0)
    places = sorted(misfits, key=misfits.__getitem__)
    return [place for place in places if (best / misfits[place]) ** count >= _PLAUSIBLE]
