"""The changes of a series that has no noise: each difference between two commits is real."""

import math

import numpy as np

from pgaswatch.statistics.constants import STRONG_LOG_ODDS
from pgaswatch.statistics.history.steps import Changes
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Launches

# Enough for an alert among any number of series.
_CERTAIN = 3 * STRONG_LOG_ODDS


def exact_changes(launches: Launches, threshold: float) -> Changes:
    """Those below the threshold are left to add up to a drift."""
    jumps = np.diff(launches.medians, prepend=launches.medians[0])
    changes = Changes()
    for index in np.flatnonzero(jumps).tolist():
        size = float(jumps[index])
        point = ChangePoint(index, index, index, index - 1, index + 1, size, _CERTAIN)
        (changes.steps if abs(size) >= math.log1p(threshold) else changes.drift).append(point)
    return changes
