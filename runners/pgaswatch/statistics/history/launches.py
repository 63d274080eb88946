"""A series as the detector sees it: one number for each launch, on a logarithmic scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def logarithms(raw: Floats) -> Floats:
    values: Floats = np.log(np.maximum(raw, _floor(raw)))
    return values


def _floor(raw: Floats) -> float:
    """Before taking logarithms, a zero is replaced by half the smallest positive value."""
    return max(float(raw[raw > 0].min()) / 2, 1e-300) if raw.any() else 1.0


@dataclass(frozen=True)
class Launches:
    values: Floats
    counts: Integers
    """How many of `values` belong to each commit, oldest first."""
    medians: Floats
    """The median of each commit's launches."""

    @classmethod
    def of(cls, history: Sequence[Sequence[float]]) -> "Launches":
        raw = np.array([value for commit in history for value in commit], dtype=float)
        return cls.from_flat(raw, np.array([len(commit) for commit in history], dtype=np.intp))

    @classmethod
    def from_flat(cls, raw: Floats, counts: Integers) -> "Launches":
        floor = _floor(raw)
        values = np.log(np.maximum(raw, floor))
        if len(raw) == len(counts):
            return cls.single(values)
        ordered = raw[np.lexsort((raw, np.repeat(np.arange(len(counts)), counts)))]
        starts = counts.cumsum() - counts
        medians = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
        return cls(values, counts, np.log(np.maximum(medians, floor)))

    @classmethod
    def single(cls, logarithms: Floats) -> "Launches":
        return cls(logarithms, np.broadcast_to(np.intp(1), len(logarithms)), logarithms)

    def __len__(self) -> int:
        return len(self.counts)

    def window(self, start: int, end: int) -> "Launches":
        first, last = self.counts[:start].sum(), self.counts[:end].sum()
        return Launches(self.values[first:last], self.counts[start:end], self.medians[start:end])

    def without(self, jumps: Floats) -> "Launches":
        """`jumps` has an entry for each commit, which is subtracted from that commit on."""
        if not jumps.any():
            return self
        offsets = jumps.cumsum()
        values = self.values - np.repeat(offsets, self.counts)
        return Launches(values, self.counts, self.medians - offsets)

    def segment_median(self, start: int, end: int) -> float:
        centre: float = median(self.medians[start:end].tolist())
        return centre

    def segment_medians(self, points: Sequence[int]) -> Floats:
        """For each commit, the median of its segment."""
        centres = np.empty(len(self))
        for start, end in pairwise([0, *points, len(self)]):
            centres[start:end] = self.segment_median(start, end)
        return centres
