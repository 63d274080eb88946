"""Finds slowdowns that are too large to pass, though they miss the Bonferroni bound.

That bound counts every series, but a quiet series never looks half as slow again by chance. Here a
slowdown is corrected only for the series that are noisy enough to show one as large.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgaswatch.statistics.constants import CONFIDENCE, LARGE_CHANGE

# Twice a large change.
LARGE_SLOWDOWN = math.log1p(2 * LARGE_CHANGE)
# The risk that one end of a 95% confidence interval already carries.
_RISK = (1 - CONFIDENCE) / 2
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
    return _beyond_chance(estimates, large)


def probable_slowdowns(estimates: Sequence[Estimate], candidates: Iterable[int]) -> list[int]:
    """Those whose whole interval is above 0, and that the other series' noise does not explain."""
    above = [index for index in candidates if estimates[index].size > estimates[index].margin]
    return _beyond_chance(estimates, above)


def _beyond_chance(estimates: Sequence[Estimate], candidates: list[int]) -> list[int]:
    """The largest first."""
    kept = sorted(candidates, key=lambda index: -estimates[index].size)
    # As in the Benjamini-Hochberg rule, the more series agree, the more risk each may carry.
    while kept:
        smallest = estimates[kept[-1]]
        by_chance = sum(_chance(smallest.size, other) for other in estimates)
        if by_chance - _chance(smallest.size, smallest) <= _RISK * len(kept):
            break
        kept.pop()
    return kept


def _chance(size: float, series: Estimate) -> float:
    """That noise alone makes the series this much slower, with its whole interval above 0."""
    if not series.error > 0:
        return 0.0
    odds = math.exp(-_TAIL_SLOPE * size / series.error)
    return min(odds / (1 + odds), _RISK)
