"""How much a series varies when nothing changes. Everything is on a logarithmic scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtr

from pgaswatch_server.statistics.segmentation import Floats

# Exact counts have no noise at all, and a deviation is a divisor.
_LEAST_DEVIATION = 1e-3
_CLIP_DEVIATIONS = 3.0


@dataclass(frozen=True)
class Launches:
    values: Floats
    commit_of: NDArray[np.intp]
    commit_medians: Floats

    @classmethod
    def of(cls, history: Sequence[Sequence[float]]) -> "Launches":
        raw = np.array([value for commit in history for value in commit], dtype=float)
        # Zero has no logarithm, so it stands at half of the smallest value that has one.
        floor = max(raw[raw > 0].min() / 2, 1e-300) if raw.any() else 1.0
        return cls(
            values=np.log(np.maximum(raw, floor)),
            commit_of=np.repeat(np.arange(len(history)), [len(commit) for commit in history]),
            commit_medians=np.log(np.maximum([median(commit) for commit in history], floor)),
        )


def _deviation(residuals: Floats, share: float) -> float:
    """The deviation of the normal noise that has as large a `share` this close to zero."""
    sizes = np.sort(np.abs(residuals))
    quantile = sizes[int(share * (len(sizes) - 1))]
    return max(float(quantile / ndtri((1 + share) / 2)), _LEAST_DEVIATION)


def neighbour_deviation(values: Floats) -> float:
    """Needs no levels, since a step disturbs only the few differences that straddle it."""
    differences = np.concatenate((values[1:] - values[:-1], values[2:] - values[:-2]))
    return _deviation(differences / math.sqrt(2), 0.55)


@dataclass(frozen=True)
class Noise:
    """What is left of a series once the levels between its cuts are taken out."""

    deviation: float
    """Of a commit's median, ignoring outliers."""
    _means: Floats
    _variance: float
    _degrees_of_freedom: int

    @classmethod
    def around(cls, launches: Launches, cuts: list[int]) -> "Noise":
        medians, commit_of = launches.commit_medians, launches.commit_of
        edges = [0, *cuts, len(medians)]
        lengths = np.diff(edges)
        levels = np.repeat([median(medians[a:b].tolist()) for a, b in pairwise(edges)], lengths)

        residuals = launches.values - levels[commit_of]
        limit = _CLIP_DEVIATIONS * _deviation(residuals, 0.8)
        clipped = np.clip(residuals, -limit, limit)
        counts = np.bincount(commit_of)
        offsets = np.bincount(commit_of, clipped) / counts
        scatter = offsets - np.repeat(np.add.reduceat(offsets, edges[:-1]) / lengths, lengths)
        freedom = len(medians) - len(lengths)
        variance = max(float(scatter @ scatter) / freedom, _LEAST_DEVIATION**2)

        # A machine's mood lasts, so neighbouring commits say less than independent ones would.
        memory = min(max(float(scatter[1:] @ scatter[:-1]) / freedom / variance, 0.0), 0.8)
        variance *= (1 + memory) / (1 - memory)

        # Commits that agree better than their own launches do are agreeing by luck.
        if repeats := len(clipped) - len(medians):
            within = float(np.sum((clipped - offsets[commit_of]) ** 2)) / repeats
            variance = max(variance, within * float(np.mean(1 / counts)))
        return cls(_deviation(medians - levels, 0.7), levels + offsets, variance, freedom + repeats)

    def p_value_of_difference(self, start: int, cut: int, end: int) -> float:
        """Student's two-sided test of the commits before `cut` against those from it on."""
        difference = self._means[cut:end].mean() - self._means[start:cut].mean()
        error = math.sqrt(self._variance * (1 / (cut - start) + 1 / (end - cut)))
        return 2 * float(stdtr(self._degrees_of_freedom, -abs(difference) / error))
