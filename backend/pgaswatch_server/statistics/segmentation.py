"""Cuts a noisy sequence into level stretches, with a loss that outliers cannot dominate."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# A point costs z²/2, up to this much: beyond about 2.5 deviations it is merely "not this level".
_MOST_A_POINT_COSTS = 3.0
# Just over two points' worth, so that two odd commits at either end never make a stretch.
_COST_OF_A_CUT = 2.05 * _MOST_A_POINT_COSTS
_LEVELS_PER_DEVIATION = 3
_MOST_LEVELS = 512
_BLOCK = 1024


def cheapest_cuts(values: Floats, deviation: float) -> list[int]:
    """The indices that start a new stretch in the cheapest partition.

    Levels come from a bounded grid, so one Viterbi pass finds it in linear time.
    """
    scaled = values / deviation
    levels = _candidate_levels(scaled)
    cost = np.zeros(len(levels))
    start = np.zeros(len(levels), dtype=np.intp)
    start_of_best = []
    cost_after_cut = _COST_OF_A_CUT
    for first in range(0, len(scaled), _BLOCK):
        distances = scaled[first : first + _BLOCK, None] - levels
        losses = np.minimum(distances**2 / 2, _MOST_A_POINT_COSTS)
        for index, loss in enumerate(losses, first):
            start[cost > cost_after_cut] = index
            np.minimum(cost, cost_after_cut, out=cost)
            cost += loss
            best = cost.argmin()
            cost_after_cut = cost[best] + _COST_OF_A_CUT
            start_of_best.append(start[best])

    cuts = []
    end = len(scaled)
    while (end := int(start_of_best[end - 1])) > 0:
        cuts.append(end)
    return cuts[::-1]


def _candidate_levels(scaled: Floats) -> Floats:
    spacing = 1 / _LEVELS_PER_DEVIATION
    offsets = scaled - scaled[0]
    while len(grid := np.unique(np.round(offsets / spacing))) > _MOST_LEVELS:
        spacing *= 2
    levels: Floats = scaled[0] + grid * spacing
    return levels
