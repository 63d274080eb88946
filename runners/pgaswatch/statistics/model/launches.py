"""A series as the model sees it: a cost for each launch, which is a logarithm, larger if worse."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


def costs_of(values: Floats, better: str) -> Floats:
    """A zero has no logarithm, and counts as a hundredth of the smallest other value."""
    floor = max(float(values[values > 0].min()) / 100, 1e-300) if values.any() else 1.0
    logarithms: Floats = np.log(np.maximum(values, floor))
    return logarithms if better == "lower" else -logarithms


def medians_of(values: Floats, counts: Integers) -> Floats:
    """Of each run of `counts` values."""
    if len(values) == len(counts):
        return values
    ordered = values[np.lexsort((values, np.repeat(np.arange(len(counts)), counts)))]
    starts = counts.cumsum() - counts
    medians: Floats = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
    return medians


@dataclass(frozen=True)
class Launches:
    costs: Floats
    counts: Integers
    """How many of `costs` belong to each commit, oldest first."""
    medians: Floats
    """Of each commit's launches."""

    @classmethod
    def of(cls, commits: Sequence[Sequence[float]]) -> "Launches":
        costs = np.array([cost for commit in commits for cost in commit], dtype=float)
        return cls.from_flat(costs, np.array([len(commit) for commit in commits], dtype=np.intp))

    @classmethod
    def from_flat(cls, costs: Floats, counts: Integers) -> "Launches":
        return cls(costs, counts, medians_of(costs, counts))

    def __len__(self) -> int:
        return len(self.counts)

    def window(self, start: int, end: int) -> "Launches":
        first, last = self.counts[:start].sum(), self.counts[:end].sum()
        return Launches(self.costs[first:last], self.counts[start:end], self.medians[start:end])

    def minus(self, offsets: Floats) -> "Launches":
        """`offsets` has an entry for each commit."""
        costs = self.costs - np.repeat(offsets, self.counts)
        return Launches(costs, self.counts, self.medians - offsets)

    def sums(self, of_launches: Floats) -> Floats:
        """For each commit, the sum of the rows of its launches."""
        if len(self.costs) == len(self):
            return of_launches
        return np.add.reduceat(of_launches, self.counts.cumsum() - self.counts)

    def evidence(self, log_likelihoods: Floats) -> Floats:
        """A commit's launches share a binary and mostly a batch, so n of them count as √n."""
        if len(self.costs) == len(self):
            return log_likelihoods
        discounted: Floats = self.sums(log_likelihoods) / np.sqrt(self.counts)[:, None]
        return discounted

    def level(self, start: int, end: int) -> float:
        centre: float = median(self.medians[start:end].tolist())
        return centre

    def levels(self, places: Sequence[int]) -> Floats:
        """For each commit, the level of its segment."""
        centres = np.empty(len(self))
        for start, end in pairwise([0, *places, len(self)]):
            centres[start:end] = self.level(start, end)
        return centres
