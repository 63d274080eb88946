"""Adds up the creep since a baseline."""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.steps import LARGE_CHANGE, Moves, without

_COMMITS_AT_EACH_END = 5


@dataclass(frozen=True)
class Drift:
    size: float
    """The logarithm of the newest level over the baseline's, less the steps between them."""
    evidence: float


def find_drift(launches: Launches, moves: Moves, baseline: int, smallest: float) -> Drift | None:
    """`baseline` is the index of the commit to compare with."""
    creep = [cut for cut in moves.creep if cut.index > baseline]
    if not creep:
        return None
    values = without(moves.steps, launches.medians)
    first = max(0, baseline - _COMMITS_AT_EACH_END // 2)
    old = np.median(values[first : first + _COMMITS_AT_EACH_END])
    size = float(np.median(values[-_COMMITS_AT_EACH_END:]) - old)
    # The newest few commits alone could be a run of bad luck; the cuts must bear them out.
    borne_out = math.copysign(1, size) * sum(cut.size for cut in creep)
    least = math.log1p(max(smallest, LARGE_CHANGE))
    if abs(size) < least or borne_out < least * 0.6:
        return None
    return Drift(size, sum(cut.evidence for cut in creep if cut.size * size > 0))
