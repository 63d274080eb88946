"""How plainly a chart shows a change: its size, in standard deviations of the commits around it.

Evidence grows with the number of commits, so it can be high for a step that nobody could see.
"""

import math

import numpy as np

from pgaswatch.statistics.history.change_points import ChangePoint
from pgaswatch.statistics.history.launches import Floats
from pgaswatch.statistics.history.noise import neighbour_deviation, robust_deviation
from pgaswatch.statistics.history.revisits import RECENT_COMMITS

_COMMITS_ON_EACH_SIDE = 20
# Up to 15% of the commits may be outliers. A more frequent second mode counts as noise.
_QUANTILE = 0.85


def step_clarity(step: ChangePoint, values: Floats, switches: Floats) -> float:
    """`switches` are the jumps between modes. A step that is no larger than they are is unclear."""
    first, last = max(step.index - _COMMITS_ON_EACH_SIDE, 0), step.index + _COMMITS_ON_EACH_SIDE
    sides = values[max(first, step.start) : step.index], values[step.index : min(last, step.end)]
    # Switches long after a step do not make it unclear, and neither does a single one.
    nearby = np.abs(switches[max(step.index - RECENT_COMMITS, 0) : last])
    return abs(step.size) / max(
        *(robust_deviation(side - np.median(side), _QUANTILE) for side in sides),
        neighbour_deviation(values[first:last]),
        float(nearby.max()) / 2 if np.count_nonzero(nearby) > 1 else 0.0,
    )


def drift_clarity(size: float, values: Floats) -> float:
    return abs(size) / robust_deviation(np.diff(values) / math.sqrt(2), _QUANTILE)
