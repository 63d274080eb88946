"""The model for launches that were interleaved in one allocation, where the batch cancels out."""

import math
from collections.abc import Sequence

import numpy as np

from pgaswatch.statistics.constants import SLOWEST_PLACEMENT
from pgaswatch.statistics.model.launches import Floats, Launches
from pgaswatch.statistics.model.noise import FLOOR, Noise, neighbour_deviation_of
from pgaswatch.statistics.model.odds import CostFit, Fit


def interleaved_fit(commits: Sequence[Floats], repeats: Sequence[Floats]) -> Fit | None:
    """Each of `repeats` has launches of one commit, which show the noise. None if none has two."""
    differences = np.concatenate([np.diff(costs) for costs in repeats])
    if not len(differences):
        return None
    launches = Launches.of([costs.tolist() for costs in commits])
    floor = FLOOR
    # A few launches cannot rule out a slow placement that they happened not to show.
    if np.ptp([costs.min() for costs in commits]) < math.log(SLOWEST_PLACEMENT):
        floor = max(floor, len(differences) ** -2)
    # Interference only slows a launch, so a commit's best one is the nearest to its level.
    residuals = np.concatenate([np.sort(costs)[1:] - costs.min() for costs in repeats])
    # The closer half of the pairs, since half of them may span two placements.
    closer = np.sort(np.abs(differences))[: len(differences) // 2 + 1]
    noise = Noise.of(residuals, 2 * neighbour_deviation_of(closer), floor=floor)
    return CostFit.of(launches, noise, independent=True)
