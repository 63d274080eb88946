"""A comparison's change in words. The dashboard's format/slowdown.ts follows the same rules."""

import math

from pgaswatch.job_documents import Comparison
from pgaswatch.system.text.units import words_for_change

# A ratio beyond this comes from a value of 0, and says nothing.
_LARGEST_RATIO = 1e30
_SAME = "the same"


def describe_change(comparison: Comparison) -> str:
    """Such as "12% slower (9.0% to 14% slower)", or "fell to 0"."""
    if through_zero := describe_zero(comparison):
        return through_zero
    ratio = _cost_ratio(comparison)
    change = " ".join(_in_words(ratio, comparison)).strip()
    if comparison.low is None or comparison.high is None:
        return change
    # A re-run's interval is of the Hodges-Lehmann estimate, and can miss the medians' ratio.
    low, high = min(1 + comparison.low, ratio), max(1 + comparison.high, ratio)
    if low < 1 / _LARGEST_RATIO or high > _LARGEST_RATIO:
        return change
    ends = (high, low) if high < 1 else (low, high)
    (near, near_word), (far, far_word) = (_in_words(end, comparison) for end in ends)
    if near == far and near_word == far_word and comparison.series.is_count:
        return change
    interval = [near, near_word if near_word != far_word else "", "to", far, far_word]
    return f"{change} ({' '.join(filter(None, interval))})"


def describe_zero(comparison: Comparison) -> str | None:
    if comparison.base == 0 and comparison.head:
        return "rose from 0"
    return "fell to 0" if comparison.head == 0 and comparison.base else None


def _cost_ratio(comparison: Comparison) -> float:
    """Above 1 is worse. It comes from the two values that are shown beside it."""
    base, head = comparison.base, comparison.head
    if base is None or head is None:
        return 1 + (comparison.slowdown or 0)
    if base == head:
        return 1.0
    return head / base if comparison.better == "lower" else base / head


def _in_words(cost_ratio: float, comparison: Comparison) -> tuple[str, str]:
    """How far the value itself moved, and a word for the direction."""
    worse, better = words_for_change(comparison.unit)
    word = worse if cost_ratio > 1 else better
    factor = max(cost_ratio, 1 / cost_ratio) if cost_ratio > 0 else math.inf
    if factor >= 2:
        return f"{float(f'{factor:.2g}'):g}×", word
    percent = 100 * abs((cost_ratio if comparison.better == "lower" else 1 / cost_ratio) - 1)
    if percent < 0.05:
        return _SAME, ""
    return f"{percent:.{1 if percent < 9.95 else 0}f}%", word
