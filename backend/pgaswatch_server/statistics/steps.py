"""Sorts the moves of one series into steps and creep. docs/detection.md gives the method."""

import math
from dataclasses import dataclass, field

import numpy as np

from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH, Cut, find_cuts
from pgaswatch_server.statistics.launches import Floats, Launches
from pgaswatch_server.statistics.ramps import stairs_of_ramps

SMALLEST_CHANGE = 0.015
LARGE_CHANGE = 0.05
SHARP_ENOUGH = 0.72
# A long history is taken in overlapping windows: the cost is linear, and the noise may change.
_WINDOW, _OVERLAP = 400, 60


@dataclass
class Moves:
    steps: list[Cut] = field(default_factory=list)
    """Sudden, and either placed within two commits or too large to leave out."""
    creep: list[Cut] = field(default_factory=list)
    """Real, but too small or too gradual to blame on a commit."""


def find_moves(launches: Launches, smallest_change: float = SMALLEST_CHANGE) -> Moves:
    moves = Moves()
    start = settled = 0
    while len(launches) - start >= 2 * SHORTEST_STRETCH:
        window = launches.window(start, start + _WINDOW)
        is_last = start + _WINDOW >= len(launches)
        limit = len(launches) if is_last else start + _WINDOW - _OVERLAP
        cuts = find_cuts(window)
        gradual = set(stairs_of_ramps(window, cuts))
        for cut in cuts:
            if settled <= start + cut.index < limit:
                least = smallest_change if cut.sharpness >= SHARP_ENOUGH else LARGE_CHANGE
                matters = abs(cut.size) >= math.log1p(max(least, smallest_change))
                is_step = matters and cut not in gradual
                (moves.steps if is_step else moves.creep).append(cut.shifted(start))
                settled = start + cut.index + SHORTEST_STRETCH
        if is_last:
            break
        # The next window may place a cut at the seam a little earlier than this one did.
        settled = max(settled, limit - _OVERLAP // 4)
        start = limit - _OVERLAP
    return moves


def without(steps: list[Cut], values: Floats) -> Floats:
    """`values` as they would be had those steps not happened."""
    jumps = np.zeros(len(values))
    for step in steps:
        jumps[step.index] = step.size
    return values - np.cumsum(jumps)
