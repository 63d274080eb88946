"""Judges instruction counts, which repeat so closely that they need no rank test."""

import math
from collections.abc import Sequence

from pgaswatch.documents.counts import COUNT_THRESHOLD
from pgaswatch.job_documents import SeriesVerdict
from pgaswatch.statistics.constants import FEWEST_ROUNDS, SAME_LEVEL

FEWEST_COUNT_ROUNDS = 2

_THRESHOLD = math.log1p(COUNT_THRESHOLD)
_STEADY = _THRESHOLD * SAME_LEVEL


def range_of_shift(base: Sequence[float], head: Sequence[float]) -> tuple[float, float]:
    """The least and the most by which a launch of the head exceeds one of the base."""
    return min(head) - max(base), max(head) - min(base)


def count_verdict(base: Sequence[float], head: Sequence[float], estimate: float) -> SeriesVerdict:
    """Of logarithms. A count that varies between launches must differ in all of six."""
    rounds = min(len(base), len(head))
    if rounds < FEWEST_COUNT_ROUNDS:
        return "unclear"
    low, high = range_of_shift(base, head)
    is_steady = all(max(side) - min(side) <= _STEADY for side in (base, head))
    if abs(estimate) < _THRESHOLD:
        return "unchanged" if is_steady or max(-low, high) < _THRESHOLD else "unclear"
    if is_steady or rounds >= FEWEST_ROUNDS:
        if low > _THRESHOLD / 2:
            return "regression"
        if high < -_THRESHOLD / 2:
            return "improvement"
    return "unclear"
