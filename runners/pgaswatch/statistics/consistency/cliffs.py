"""A cliff is a jump in time between two sizes that are one word apart, as where a protocol changes.

A cache that overflows also lowers a bandwidth, but gradually, so narrowing loses it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pgaswatch.statistics.consistency.cases import AT_LEAST, Case, Measured

WORD = 8
_PARTS = 32
_CACHE_LINE = 64

Times = Mapping[int, float]
"""Of one message, by its size."""


@dataclass(frozen=True)
class Cliff:
    """It lies above the size `low`, and at or below `high`."""

    low: int
    high: int
    rises: bool

    def speedup(self, times: Times) -> float:
        """Of its slow side."""
        return (times[self.low] / times[self.high]) ** (1 if self.rises else -1)

    def cases(self, like: Measured) -> list[Case]:
        """A second pair, further out, tells a cliff from one awkward size."""
        outer = max(self.low - _CACHE_LINE + WORD, WORD), self.high + _CACHE_LINE - WORD
        pairs = [(self.low, self.high), outer]
        slow_first = [pair[::-1] if self.rises else pair for pair in pairs]
        return [Case(like.with_bytes(slow), like.with_bytes(fast)) for slow, fast in slow_first]


def suspected_cliffs(times: Times) -> list[Cliff]:
    """Where the time or the bandwidth falls from one size to the next, the steepest first."""
    found = []
    for low, high in pairwise(sorted(times)):
        ratio = times[high] / times[low]
        found += [(ratio, Cliff(low, high, False)), (high / low / ratio, Cliff(low, high, True))]
    return [cliff for fall, cliff in sorted(found, key=lambda each: each[0]) if fall < AT_LEAST]


def narrow(cliff: Cliff, measure: Callable[[Sequence[int]], Times]) -> Cliff | None:
    """None once no part of the range holds a jump of its own."""
    while (words := (cliff.high - cliff.low) // WORD) > 1:
        sizes = sorted({cliff.low + words * part // _PARTS * WORD for part in range(_PARTS + 1)})
        if not (times := measure(sizes)).keys() >= set(sizes):
            return None
        parts = [Cliff(low, high, cliff.rises) for low, high in pairwise(sizes)]
        cliff = min(parts, key=lambda part: _lasting_speedup(part, times))
        if _lasting_speedup(cliff, times) >= AT_LEAST:
            return None
    return cliff


def _lasting_speedup(part: Cliff, times: Times) -> float:
    """A single slow size has a jump on each side, but its neighbours show neither."""
    below = max((size for size in times if size < part.low), default=part.low)
    above = min((size for size in times if size > part.high), default=part.high)
    return max(part.speedup(times), Cliff(below, above, part.rises).speedup(times))
