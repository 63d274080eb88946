"""What counts as slower when launches ended before the exact test could decide."""

import math
from collections.abc import Sequence

import numpy as np

from pgaswatch.job_documents import Comparison
from pgaswatch.statistics.constants import (
    LARGE_CHANGE,
    NOTABLE_CHANGE,
)
from pgaswatch.statistics.model.budget import INTERVAL_LOG_ODDS, beyond_chance


def with_large_slowdowns(comparisons: list[Comparison]) -> list[Comparison]:
    """Applies only at the end. While launches remain, they settle such a series more surely."""
    large = [
        each
        for each in comparisons
        if (each.slowdown or 0) >= 2 * LARGE_CHANGE and (each.low or 0) > NOTABLE_CHANGE
    ]
    for comparison in slower_than_chance(large, comparisons):
        comparison.verdict = "regression"
    return comparisons


def slower_than_chance(some: Sequence[Comparison], among: Sequence[Comparison]) -> list[Comparison]:
    """Those whose interval lies above 0, and that the other series' noise does not explain."""
    ends = np.array([(each.slowdown, each.low, each.high) for each in among], float).reshape(-1, 3)
    sizes, lows, highs = np.log1p(np.maximum(ends, np.expm1(-30))).T
    margins = (highs - lows) / 2
    # A series with too few launches for an interval is taken to be as noisy as any other.
    margins[np.isnan(margins)] = np.fmax.reduce(margins, initial=np.nan)
    chosen = {id(each) for each in some}
    is_above = np.where(np.isnan(lows), sizes - margins, lows) > 0
    is_above &= np.array([id(each) in chosen for each in among], bool)
    # Only the interval is known, so each has just more than the evidence that it implies.
    flags = beyond_chance(sizes, margins, np.where(is_above, INTERVAL_LOG_ODDS + math.log(2), 0))
    return [among[index] for index in np.argsort(-sizes) if flags[index]]
