"""Measures the drift since a baseline."""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.history.clarity import drift_clarity
from pgaswatch.statistics.history.launches import Launches
from pgaswatch.statistics.history.steps import DetectedChanges, without
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE

_COMMITS_AT_EACH_END = 5


@dataclass(frozen=True)
class Drift:
    size: float
    """The logarithm of the newest median over the baseline's, without the steps between them."""
    evidence: float
    clarity: float
    first: range
    last: range
    """The commits at each end whose medians were compared."""


def find_drift(
    launches: Launches, detected: DetectedChanges, baseline: int, smallest: float
) -> Drift | None:
    """`baseline` is the index of the commit to compare with."""
    drift = [point for point in detected.drift if point.index > baseline]
    if not drift:
        return None
    values = without(detected.steps, launches.without(detected.switches).medians)
    commits = range(max(0, baseline - _COMMITS_AT_EACH_END // 2), len(values))
    first, last = commits[:_COMMITS_AT_EACH_END], commits[-_COMMITS_AT_EACH_END:]
    size = float(np.median(values[last]) - np.median(values[first]))
    # The newest few commits could be outliers, so the change points must support the size.
    supported = math.copysign(1, size) * sum(point.size for point in drift)
    least = math.log1p(max(smallest, NOTABLE_CHANGE))
    if abs(size) < least or supported < least * 0.6:
        return None
    evidence = sum(point.evidence for point in drift if point.size * size > 0)
    return Drift(size, evidence, drift_clarity(size, values[commits]), first, last)
