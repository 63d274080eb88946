"""One number for the samples of one launch."""

from collections.abc import Sequence


def best_half_mean(samples: Sequence[float], better: str) -> float:
    """Of 20 samples, the mean of the best 10, as in the eager-notification paper.

    Interference only ever slows a sample, so this is steadier than the median.
    """
    best = sorted(samples, reverse=better == "higher")[: (len(samples) + 1) // 2]
    return sum(best) / len(best)
