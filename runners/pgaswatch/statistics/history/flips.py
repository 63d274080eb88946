"""Flips: steps between levels that a series keeps returning to, as the layout of its code changes."""

from collections.abc import Sequence

import numpy as np

from pgaswatch.statistics import constants as C
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Floats
from pgaswatch.statistics.model.noise import neighbour_deviation


def find_flips(points: Sequence[ChangePoint], costs: Floats, fitted: Floats) -> list[ChangePoint]:
    """`fitted` is `costs` without the noise."""
    flips: list[ChangePoint] = []
    deviation, moved = neighbour_deviation(costs), False
    sizes = np.array([point.size for point in points])
    indices = np.array([point.index for point in points])
    for point in points:
        tolerance, horizon = C.SAME_LEVEL * abs(point.size), point.index + C.HINDSIGHT
        # Where the noise allows it, the commits also show visits too brief to be segments.
        seen = (costs if tolerance > deviation else fitted)[:horizon]
        old, new = fitted[point.index - 1 : point.index + 1]
        if _crossings(seen, old, new, tolerance) >= C.FLIP_CROSSINGS:
            flips.append(point)
            moved = False
            continue
        # A step moves all of a series' levels. Until they recur, flips are known by their size.
        alike = sizes[(np.abs(np.abs(sizes) - abs(point.size)) < tolerance) & (indices < horizon)]
        if moved and 2 * min((alike > 0).sum(), (alike < 0).sum()) >= C.FLIP_CROSSINGS:
            flips.append(point)
        else:
            moved = True
    return flips


def is_a_return(newest: ChangePoint, costs: Floats) -> bool:
    """Whether a step that has not lasted yet will be a flip if it does."""
    old = float(np.median(costs[newest.start : newest.index]))
    crossings = _crossings(costs, old, old + newest.size, C.SAME_LEVEL * abs(newest.size))
    return crossings + 1 >= C.FLIP_CROSSINGS


def _crossings(costs: Floats, old: float, new: float, tolerance: float) -> int:
    """How often the series went from holding one of the levels to holding the other."""
    window = np.ones(C.SHORTEST_LEVEL, int)
    at_old, at_new = (
        np.convolve(np.abs(costs - level) < tolerance, window, "valid") == C.SHORTEST_LEVEL
        for level in (old, new)
    )
    return int(np.count_nonzero(np.diff(at_old[at_old | at_new])))
