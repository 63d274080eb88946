"""The model for launches that were interleaved in one allocation, where the batch cancels out."""

import math
from collections.abc import Sequence

import numpy as np

from pgaswatch.statistics.constants import LEAST_DEVIATION, MOST_ROUNDS, SLOWEST_PLACEMENT
from pgaswatch.statistics.model.launches import Floats, Launches
from pgaswatch.statistics.model.noise import FLOOR, Noise
from pgaswatch.statistics.model.odds import CostFit

# The lower quartile of the size of the difference of two normal numbers, in their deviations.
_QUARTILE_DIFFERENCE = 0.451


def interleaved_fit(commits: Sequence[Floats], repeats: Sequence[Floats]) -> CostFit | None:
    """Each of `repeats` has launches of one commit, which show the noise. None if none has two."""
    residuals = np.concatenate([*map(_around_the_middle, repeats)])
    if not len(residuals):
        return None
    # Rousseeuw and Croux's Qn, which holds even if half of the pairs span two placements.
    newest = [costs[-MOST_ROUNDS:] for costs in repeats]
    pairs = [np.abs(own[:, None] - own)[np.triu_indices(len(own), 1)] for own in newest]
    deviation = float(np.quantile(np.concatenate(pairs), 1 / 4)) / _QUARTILE_DIFFERENCE
    floor = FLOOR
    # A few launches cannot rule out a slow placement that they happened not to show.
    if np.ptp([costs.min() for costs in commits]) < math.log(SLOWEST_PLACEMENT):
        floor = max(floor, len(residuals) ** -2)
    noise = Noise.of(residuals, max(deviation, LEAST_DEVIATION), floor=floor)
    return CostFit.of(Launches.of([costs.tolist() for costs in commits]), noise, independent=True)


def _around_the_middle(costs: Floats) -> Floats:
    """Of two middle launches the faster is the level, since interference only slows one."""
    ordered, middle = np.sort(costs), (len(costs) - 1) // 2
    residuals: Floats = np.delete(ordered, middle) - ordered[middle]
    return residuals
