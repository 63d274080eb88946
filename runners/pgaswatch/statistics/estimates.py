"""One number for the samples of one launch."""

from collections.abc import Sequence
from typing import Any


def best_half_mean(samples: Sequence[float], better: str) -> float:
    """Of 20 samples, the mean of the best 10, as in the eager-notification paper.

    Interference only ever slows a sample, so this is steadier than the median.
    """
    mean: float = mean_of_first_half(sorted(samples, reverse=better == "higher"))
    return mean


def mean_of_first_half(best_first: Sequence[Any]) -> Any:
    """Of numbers, or of arrays that hold one sample of many launches each."""
    best = best_first[: (len(best_first) + 1) // 2]
    return sum(best) / len(best)
