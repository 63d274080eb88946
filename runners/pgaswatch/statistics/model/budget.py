"""One budget of false alerts for a machine, shared among its series."""

import math
from collections.abc import Sequence

from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    LARGEST_LAYOUT_CHANGE,
    LAYOUT_DEVIATION,
    NOTABLE_CHANGE,
)


def is_convincing(log_odds: Sequence[float], series_count: int) -> bool:
    """As in the Benjamini-Hochberg rule, series that agree pool their shares of the budget."""
    return any(
        evidence > ALERT_LOG_ODDS + math.log(max(series_count / agreeing, 1))
        for agreeing, evidence in enumerate(sorted(log_odds, reverse=True), 1)
    )


def beyond_layout(sizes: Sequence[float], series_count: int) -> float:
    """How many times larger these changes are, together, than what moving code alone can do.

    Most commits move a few series so, and the more there are, the further one of them goes.
    """
    reach = min(LAYOUT_DEVIATION * math.sqrt(series_count), math.log1p(LARGEST_LAYOUT_CHANGE))
    return math.hypot(*sizes) / max(reach, math.log1p(NOTABLE_CHANGE))
