"""One budget of false alerts for a machine, shared among its series."""

import math
from collections.abc import Sequence

from pgaswatch.statistics import constants as C


def is_convincing(log_odds: Sequence[float], series_count: int) -> bool:
    """As in the Benjamini-Hochberg rule, series that agree pool their shares of the budget."""
    return any(
        evidence > C.ALERT_LOG_ODDS + math.log(max(series_count / agreeing, 1))
        for agreeing, evidence in enumerate(sorted(log_odds, reverse=True), 1)
    )
