"""The posterior odds of a step at each commit of a segment, against no step."""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.constants import LEAST_JUMP, MOST_JUMP, PRIOR_LOG_ODDS
from pgaswatch.statistics.model.launches import Floats, Launches
from pgaswatch.statistics.model.noise import TICKS_PER_DEVIATION, Noise
from pgaswatch.statistics.model.segmentation import distinct, running_totals


def jump_density(deviations: Floats) -> Floats:
    """The prior on a step's size: either way, and log-uniform."""
    bounded = np.minimum(np.maximum(deviations, LEAST_JUMP), MOST_JUMP)
    density: Floats = (deviations >= LEAST_JUMP) / bounded / (2 * math.log(MOST_JUMP))
    return density


@dataclass(frozen=True)
class Fit:
    """The likelihood of the commits under each of a grid of levels."""

    levels: Floats
    totals: Floats
    """Row t has the log-likelihoods of the first t commits."""
    jump_prior: Floats
    """The probability of a step from each level to each other."""

    def __len__(self) -> int:
        return len(self.totals) - 1

    def level(self, start: int, end: int) -> float:
        return float(self.levels[(self.totals[end] - self.totals[start]).argmax()])

    def log_odds(self, start: int, end: int) -> Floats:
        """For a step at start + 1, … end - 1, summed over all pairs of levels."""
        before = self.totals[start + 1 : end] - self.totals[start]
        after = self.totals[end] - self.totals[start + 1 : end]
        best_before, best_after = before.max(axis=1), after.max(axis=1)
        pairs = np.exp(before - best_before[:, None]) @ self.jump_prior
        pairs *= np.exp(after - best_after[:, None])
        with_step: Floats = np.log(pairs.sum(axis=1) + 1e-300) + best_before + best_after
        without = float(np.logaddexp.reduce(self.totals[end] - self.totals[start]))
        return with_step - without + PRIOR_LOG_ODDS

    def placement(self, log_odds: Floats, start: int, index: int, end: int) -> Floats:
        """The log-likelihood of each place, given that there is a step near `index`."""
        return log_odds


@dataclass(frozen=True)
class CostFit(Fit):
    launches: Launches
    noise: Noise

    @classmethod
    def of(cls, launches: Launches, noise: Noise, *, independent: bool = False) -> "CostFit":
        ticks = noise.ticks(launches.medians)
        left, middle, right = ticks[:-2], ticks[1:-1], ticks[2:]
        # Outliers need no level of their own, unless the commits are too few to tell.
        seen = np.maximum(np.minimum(left, middle), np.minimum(np.maximum(left, middle), right))
        if independent:
            seen = np.append(noise.ticks(launches.costs), (ticks[1:] + ticks[:-1]) // 2)
        levels = distinct(np.concatenate((seen - 1, seen, seen + 1, ticks[-1:])))
        fit = noise.log_likelihood(noise.ticks(launches.costs)[:, None] - levels)
        fit = launches.sums(fit) if independent else launches.evidence(fit) * noise.weight
        prior = jump_density(np.abs(levels[:, None] - levels) / TICKS_PER_DEVIATION)
        costs = levels.astype(np.float64) * (noise.deviation / TICKS_PER_DEVIATION)
        return cls(costs, running_totals(fit), prior / TICKS_PER_DEVIATION, launches, noise)

    def placement(self, log_odds: Floats, start: int, index: int, end: int) -> Floats:
        """A commit that is an outlier under both levels goes with the nearer."""
        levels = np.array([[self.level(start, index)], [self.level(index, end)]])
        old, new = self.noise.beyond_the_floor(self.launches.medians[start : end - 1] - levels)
        placement: Floats = log_odds + np.cumsum(old - new)
        return placement
