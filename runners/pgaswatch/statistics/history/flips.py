"""Flips: steps between levels that a series keeps returning to, as its code moves in memory."""

from collections.abc import Sequence

import numpy as np

from pgaswatch.statistics.constants import FLIP_VISITS, HINDSIGHT, SAME_LEVEL, SHORTEST_LEVEL
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Flags, Floats, Integers
from pgaswatch.statistics.model.noise import neighbour_deviation


def find_flips(points: Sequence[ChangePoint], costs: Floats, fitted: Floats) -> list[ChangePoint]:
    """`fitted` is `costs` without the noise."""
    flips: list[ChangePoint] = []
    deviation, has_moved = neighbour_deviation(costs), False
    sizes = np.array([point.size for point in points])
    indices = np.array([point.index for point in points])
    for point in points:
        tolerance, horizon = SAME_LEVEL * abs(point.size), point.index + HINDSIGHT
        # Where the noise allows it, the commits also show visits too brief to be segments.
        seen = (costs if tolerance > deviation else fitted)[:horizon]
        old, new = (_visits(seen, fitted[at], tolerance) for at in (point.index - 1, point.index))
        # Visits after the old level was left for good say nothing of this step.
        new = new[: new.searchsorted(old.max(initial=0)) + 1]
        alike = sizes[(np.abs(np.abs(sizes) - abs(point.size)) < tolerance) & (indices < horizon)]
        if len(alike) > 1 and _keeps_returning(len(old), len(new)):
            flips.append(point)
            has_moved = False
            continue
        # A step moves all of a series' levels. Until they recur, flips are known by their size.
        is_usual = min((alike > 0).sum(), (alike < 0).sum()) >= FLIP_VISITS - 1
        if is_usual and (has_moved or (old >= point.index).any()):
            flips.append(point)
        else:
            has_moved = True
    return flips


def is_a_return(newest: ChangePoint, costs: Floats) -> bool:
    """Whether a step that has not lasted yet will be a flip if it does."""
    level, tolerance = float(np.median(costs[newest.start : newest.index])), abs(newest.size)
    old, new = (
        _visits(costs[: newest.index], each, SAME_LEVEL * tolerance)
        for each in (level, level + newest.size)
    )
    return _keeps_returning(len(old), len(new) + 1)


def _keeps_returning(to_old: int, to_new: int) -> bool:
    """Leaving a level that was held only once may be the loss of a gain, which is news."""
    return to_old > 1 and to_new >= FLIP_VISITS


def _visits(costs: Floats, level: float, tolerance: float) -> Integers:
    """Where each separate stay at the level begins. Outliers neither begin nor end one."""
    distances = np.abs(costs - level)
    is_there, is_away = _holds(distances < tolerance), _holds(distances > 2 * tolerance)
    decided = np.flatnonzero(is_there | is_away)
    return decided[np.diff(is_there[decided].astype(int), prepend=0) > 0]


def _holds(flags: Flags) -> Flags:
    window = np.ones(SHORTEST_LEVEL, int)
    held: Flags = np.convolve(flags, window, "valid") == SHORTEST_LEVEL
    return held
