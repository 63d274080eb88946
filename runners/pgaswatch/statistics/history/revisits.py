"""Recognises a step back to a value that the series keeps visiting, however many modes it has."""

from itertools import groupby
from statistics import median

import numpy as np

from pgaswatch.statistics.history.change_points import ChangePoint
from pgaswatch.statistics.history.launches import Floats
from pgaswatch.statistics.history.modes import LONGEST_VISIT, SHORTEST_VISIT, SMALLEST_GAP
from pgaswatch.statistics.history.noise import neighbour_deviation

RECENT_COMMITS = 150
_FEWEST_EARLIER_VISITS = 2
# A value that is new, and is held for this many commits, may be a fix.
_SHORTEST_FIX = 8
# As fractions of the step: a commit is at a value, or clearly away from it.
_AT, _AWAY = 1 / 4, 2 / 3


def is_revisit(step: ChangePoint, values: Floats, fitted: Floats) -> bool:
    """`fitted` is `values` without the noise, which could hide the visits of a small step."""
    first, size = max(step.index - RECENT_COMMITS, 0), abs(step.size)
    if size < SMALLEST_GAP * neighbour_deviation(values[first : step.index + SHORTEST_VISIT]):
        values = fitted
    earlier, later = values[first : step.index], values[step.index :]
    old, new = (median(side) for side in (earlier[-SHORTEST_VISIT:], later[:SHORTEST_VISIT]))
    if len(_visits(earlier, new, size)) < _FEWEST_EARLIER_VISITS:
        return False
    to_old, to_new = _visits(earlier, old, size), _visits(later[:RECENT_COMMITS], new, size)
    has_settled = max([0, *to_old[-1:], *to_new[:1]]) > LONGEST_VISIT
    undoes_a_fix = len(to_old) == 1 and to_old[0] >= _SHORTEST_FIX
    return not (has_settled or undoes_a_fix)


def _visits(values: Floats, mode: float, size: float) -> list[int]:
    """The length of each separate period at `mode`. Outliers neither begin nor end one."""
    distances = np.abs(values - mode) / size
    places = (distances < _AT).astype(int) - (distances > _AWAY)
    lengths, is_there = [], False
    for place, run in groupby(places.tolist()):
        length = len(list(run))
        if place and length >= SHORTEST_VISIT:
            if place > 0 and not is_there:
                lengths.append(0)
            is_there = place > 0
        if is_there:
            lengths[-1] += length
    return lengths
