"""A change in words. Alerts, the gate, reports and the dashboard all take theirs from here."""

import math
from fractions import Fraction
from typing import NamedTuple

from pgaswatch.system.text.units import words_for_change

# A ratio beyond this comes from a value of 0, and says nothing.
_LARGEST_RATIO = 1e30
_LARGEST_PERCENTAGE = 25
_SAME = "the same"


def describe_size(ratio: float, factor_digits: int = 2) -> str:
    """The larger value over the smaller, so that a time and its rate read alike."""
    factor = min(max(ratio, 1 / ratio) if ratio > 0 else math.inf, _LARGEST_RATIO)
    if (percent := _rounded(round(100 * (factor - 1), 6), 2)) <= _LARGEST_PERCENTAGE:
        return f"{round(percent, 1):g}%"
    return f"{_rounded(factor, factor_digits):,g}×"


def describe_ratio(
    cost_ratio: float, unit: str, factor_digits: int = 2, *, metric: str = "", better: str = "lower"
) -> str:
    """Such as "12% slower", "1.5× faster" or "8% more memory". A cost ratio above 1 is worse."""
    if (size := describe_size(cost_ratio, factor_digits)) == "0%":
        return _SAME
    return f"{size} {words_for_change(unit, metric, better)[cost_ratio <= 1]}"


def simple_fraction(share: float) -> tuple[int, int]:
    """Such as 1 in 3, 3 in 10 or 1 in 25."""
    if share < 1 / 10:
        return 1, int(_rounded(1 / share, 2))
    nearest = Fraction(share).limit_denominator(4)
    if abs(nearest - Fraction(share)) > 1 / 40:
        tenths = round(10 * share)
        return (1, 10 // tenths) if tenths in (2, 5) else (tenths, 10)
    return nearest.numerator, nearest.denominator


class Difference(NamedTuple):
    """Two values of a series. `slowdown` stands in where one is missing."""

    unit: str
    better: str
    base: float | None
    head: float | None
    slowdown: float | None = None
    metric: str = ""

    @property
    def through_zero(self) -> str | None:
        if self.base == 0 and self.head:
            return "rose from 0"
        return "fell to 0" if self.head == 0 and self.base else None

    def words(self) -> str | None:
        ratio = self.cost_ratio()
        return self.through_zero if ratio is None else self._describe(ratio)

    def interval(self, low: float | None, high: float | None) -> str | None:
        """Such as "9% to 14% slower", from the bounds of the slowdown."""
        if (ratio := self.cost_ratio()) is None or low is None or high is None:
            return None
        # A re-run's interval is of the Hodges-Lehmann estimate, and can miss the medians' ratio.
        low, high = min(1 + low, ratio), max(1 + high, ratio)
        if low < 1 / _LARGEST_RATIO or high > _LARGEST_RATIO:
            return None
        ends = (high, low) if high < 1 else (low, high)
        digits = 3 if describe_size(low) == describe_size(high) else 2
        near, far = (self._describe(end, digits) for end in ends)
        if _SAME not in (near, far) and (low > 1) == (high > 1):
            near = describe_size(ends[0], digits)
            if near.endswith("%") and "×" in far:
                near = f"{_rounded(max(ends[0], 1 / ends[0]), 3):g}×"
        return f"{near} to {far}"

    def _describe(self, cost_ratio: float, digits: int = 2) -> str:
        return describe_ratio(cost_ratio, self.unit, digits, metric=self.metric, better=self.better)

    def cost_ratio(self) -> float | None:
        if self.base is None or self.head is None:
            return None if self.slowdown is None else 1 + self.slowdown
        if self.through_zero:
            return None
        if self.base == self.head:
            return 1.0
        return self.head / self.base if self.better == "lower" else self.base / self.head


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")
