"""One budget of false alarms, shared among the series that could raise one."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    CONFIDENCE,
    LARGEST_LAYOUT_CHANGE,
    LAYOUT_DEVIATION,
    NOTABLE_CHANGE,
)
from pgaswatch.statistics.model.launches import Flags, Floats

INTERVAL_LOG_ODDS = math.log((1 + CONFIDENCE) / (1 - CONFIDENCE))
"""That a series is slower, if its interval just leaves out 0."""


def convincing(log_odds: ArrayLike, rivals: ArrayLike, least: float = ALERT_LOG_ODDS) -> Flags:
    """By the Benjamini-Hochberg rule: series that agree pool their shares of the budget."""
    spare = np.asarray(log_odds, float) - least
    needed = np.where(spare > 0, np.maximum(rivals, 1) * np.exp(-np.abs(spare)), np.inf)
    ordered = np.sort(needed)
    agreeing = np.flatnonzero(ordered < np.arange(1, len(ordered) + 1))
    flags: Flags = needed <= (ordered[agreeing[-1]] if len(agreeing) else -1)
    return flags


def rivals_in_history(sizes: Floats, series_count: int) -> Floats:
    """The larger a step, the fewer series could show it by chance."""
    return series_count * math.log1p(NOTABLE_CHANGE) / sizes


def beyond_chance(sizes: Floats, margins: Floats, log_odds: Floats) -> Flags:
    """Which of many series are slower at one commit than at another.

    A series' rivals are those that are noisy enough to show a change as large as its own.
    """
    known = np.sort(margins[margins > 0])
    # A sample of them is enough, and keeps the cost linear.
    sample = known[:: len(known) // 500 + 1]
    own, rivals = log_odds > INTERVAL_LOG_ODDS, np.ones(len(sizes))
    against = INTERVAL_LOG_ODDS * sizes[own, None] / sample
    alike = np.exp(np.minimum(log_odds[own, None] - against, 0))
    rivals[own] = alike.sum(axis=1) * len(known) / max(len(sample), 1)
    return convincing(log_odds, rivals, INTERVAL_LOG_ODDS)


def beyond_layout(sizes: Sequence[float], series_count: int) -> float:
    """How many times larger these changes are, together, than what moving code alone can do.

    Most commits move a few series so, and the more there are, the further one of them goes.
    """
    reach = min(LAYOUT_DEVIATION * math.sqrt(series_count), math.log1p(LARGEST_LAYOUT_CHANGE))
    return math.hypot(*sizes) / max(reach, math.log1p(NOTABLE_CHANGE))
