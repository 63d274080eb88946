"""The exact Mann-Whitney test, as a confidence interval. SciPy is too large for a login node."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import comb, inf
from statistics import median


class Shift:
    """The Hodges-Lehmann estimate of how far `after` lies above `before`."""

    def __init__(self, before: Sequence[float], after: Sequence[float]) -> None:
        self._counts = len(before), len(after)
        self._differences = sorted(later - earlier for later in after for earlier in before)
        self.estimate = median(self._differences)

    def bounds(self, risk: float) -> tuple[float, float]:
        """The true shift lies beyond each with at most that chance; infinite on too few values."""
        most = risk * comb(sum(self._counts), self._counts[0])
        excluded = sum(orderings <= most for orderings in _orderings_up_to(*self._counts))
        if excluded == 0:
            return -inf, inf
        return self._differences[excluded - 1], self._differences[-excluded]


@cache
def _orderings_up_to(first: int, second: int) -> list[int]:
    """For each u, the orderings of two samples in which at most u pairs are inverted."""
    # The coefficients of the Gaussian binomial, one factor at a time.
    counts = [1] + [0] * (first * second)
    for step in range(1, first + 1):
        for power in reversed(range(second + step, len(counts))):
            counts[power] -= counts[power - second - step]
        for power in range(step, len(counts)):
            counts[power] += counts[power - step]
    return list(accumulate(counts))
