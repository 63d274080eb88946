"""Which of an alert's changes are beyond doubt: those that may lead it, or keep it open."""

from collections import Counter
from collections.abc import Sequence

from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    SAME_LEVEL,
    SMALLEST_POOL,
    STRONG_LOG_ODDS,
)
from pgaswatch_server.platform.models.alerts import Change


def surest(changes: Sequence[Change]) -> list[Change]:
    """Those that a chart shows plainly and that have strong evidence, or else the nearest to it."""
    own = [change for change in changes if not change.pooled] or changes
    plain = [change for change in own if _is_plain(change)] or own
    evidence = min(STRONG_LOG_ODDS, max(change.evidence for change in plain) / 2)
    return [change for change in plain if change.evidence >= evidence] or list(plain)


def unrecovered(changes: Sequence[Change]) -> list[Change]:
    """Empty once they count as fixed. A recovery can go undetected where a series barely moved."""
    # One that could never be an alert by itself does not keep this one open.
    changes = [change for change in changes if change.evidence > ALERT_LOG_ODDS] or changes
    left = [change for change in changes if change.returned_commit_id is None]
    sure = set(surest(changes))
    all_of, left_of = (
        Counter(change.series.benchmark for change in side) for side in (changes, left)
    )
    remains = (
        len(left) > SAME_LEVEL * len(changes)
        or any(change in sure or _is_plain(change) for change in left)
        or any(count >= max(SMALLEST_POOL, all_of[name] / 2) for name, count in left_of.items())
    )
    return left if remains else []


def _is_plain(change: Change) -> bool:
    return change.size >= 2 * change.margin and not change.pooled
