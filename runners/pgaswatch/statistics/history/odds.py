"""The posterior odds of a step at each commit of a segment, against no step."""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.history.launches import Floats, Launches
from pgaswatch.statistics.history.noise import TICKS_PER_DEVIATION, Noise
from pgaswatch.statistics.history.segmentation import distinct, running_totals

# Before any timing is seen, the log odds that a given commit makes a step.
PRIOR_LOG_ODDS = -3.5
# A step's size is taken to be log-uniform between these many deviations.
_LEAST_JUMP, _MOST_JUMP = 1.2, 30.0


@dataclass(frozen=True)
class MeanFit:
    """The likelihood of each commit under each of a grid of segment means."""

    noise: Noise
    totals: Floats
    _jump_prior: Floats

    @classmethod
    def of(cls, launches: Launches, points: list[int]) -> "MeanFit":
        noise = Noise.around(launches, points)
        ticks = noise.ticks(launches.medians)
        left, middle, right = ticks[:-2], ticks[1:-1], ticks[2:]
        smoothed = np.maximum(np.minimum(left, middle), np.minimum(np.maximum(left, middle), right))
        means = distinct(np.concatenate((smoothed - 1, smoothed, smoothed + 1, ticks[-1:])))

        fit = noise.log_likelihood(noise.ticks(launches.values)[:, None] - means) * noise.weight
        if len(fit) > len(launches):
            # Launches of one commit share a binary and often a night, so n of them count as √n.
            firsts = np.cumsum(launches.counts) - launches.counts
            fit = np.add.reduceat(fit, firsts) / np.sqrt(launches.counts)[:, None]

        jumps = np.abs(means[:, None] - means) / TICKS_PER_DEVIATION
        prior = (jumps >= _LEAST_JUMP) / np.minimum(np.maximum(jumps, _LEAST_JUMP), _MOST_JUMP)
        prior /= 2 * TICKS_PER_DEVIATION * math.log(_MOST_JUMP)
        return cls(noise, running_totals(fit), prior)

    def log_odds(self, start: int, end: int) -> Floats:
        """For a step at start + 1, … end - 1, summed over all pairs of segment means."""
        before = self.totals[start + 1 : end] - self.totals[start]
        after = self.totals[end] - self.totals[start + 1 : end]
        best_before, best_after = before.max(axis=1), after.max(axis=1)
        pairs = np.exp(before - best_before[:, None]) @ self._jump_prior
        pairs *= np.exp(after - best_after[:, None])
        with_step: Floats = np.log(pairs.sum(axis=1) + 1e-300) + best_before + best_after
        without = float(np.logaddexp.reduce(self.totals[end] - self.totals[start]))
        return with_step - without + PRIOR_LOG_ODDS
