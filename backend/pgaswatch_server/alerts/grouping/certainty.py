"""Which of an alert's changes are beyond doubt: those that may lead it, or keep it open."""

from collections import Counter
from collections.abc import Sequence

from pgaswatch.statistics.history.pooling import SMALLEST_POOL
from pgaswatch_server.platform.models.alerts import Change

_CLEAR, _STRONG_EVIDENCE = 5.0, 20.0
_PLAIN = 2.5


def surest(changes: Sequence[Change]) -> list[Change]:
    """Those that a chart shows clearly and that have strong evidence, or else the nearest to it."""
    own = [change for change in changes if not change.pooled] or changes
    clarity = min(_CLEAR, 0.75 * max(change.clarity for change in own))
    clear = [change for change in own if change.in_batch or change.clarity >= clarity]
    evidence = min(_STRONG_EVIDENCE, max(change.evidence for change in clear) / 2)
    return [change for change in clear if change.in_batch or change.evidence >= evidence] or clear


def unrecovered(changes: Sequence[Change]) -> list[Change]:
    """Empty once they count as fixed. A recovery can go undetected where a series barely moved."""
    left = [change for change in changes if change.returned_commit_id is None]
    sure = set(surest(changes))
    all_of, left_of = (
        Counter(change.series.benchmark for change in side) for side in (changes, left)
    )
    remains = (
        len(left) > len(changes) / 4
        or any(change in sure or _is_plain(change) for change in left)
        or any(count >= max(SMALLEST_POOL, all_of[name] / 2) for name, count in left_of.items())
    )
    return left if remains else []


def _is_plain(change: Change) -> bool:
    return change.kind == "failure" or (change.clarity >= _PLAIN and not change.pooled)
