"""Finds slowdowns that are too large to pass, though they miss the Bonferroni bound.

That bound counts every series, but a quiet series never looks half as slow again by chance. Here a
slowdown is corrected only for the series that are noisy enough to show one as large.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

LARGE_SLOWDOWN = math.log(1.5)
# The risk that one end of a 95% confidence interval already carries.
_RISK = 0.025
# With this slope, the logistic tail is close to that of Student's t with 10 degrees of freedom.
_TAIL_SLOPE = 1.65


class Estimate(NamedTuple):
    """One series' slowdown, in logarithms."""

    size: float
    margin: float
    """From `size` down to the end of its 95% confidence interval."""
    error: float
    """The standard error."""


def large_slowdowns(estimates: Sequence[Estimate], threshold: float) -> list[int]:
    """The indices of those that count. Each has its whole interval above `threshold`."""
    large = [
        index
        for index, (size, margin, _) in enumerate(estimates)
        if size >= LARGE_SLOWDOWN and size - margin > threshold
    ]
    large.sort(key=lambda index: -estimates[index].size)
    # As in the Benjamini-Hochberg rule, the more series agree, the more risk each may carry.
    while large:
        smallest = estimates[large[-1]]
        by_chance = sum(_chance(smallest.size, other) for other in estimates)
        if by_chance - _chance(smallest.size, smallest) <= _RISK * len(large):
            break
        large.pop()
    return large


def _chance(size: float, series: Estimate) -> float:
    """That noise alone makes the series this much slower, with its whole interval above 0."""
    if not series.error > 0:
        return 0.0
    odds = math.exp(-_TAIL_SLOPE * size / series.error)
    return min(odds / (1 + odds), _RISK)
