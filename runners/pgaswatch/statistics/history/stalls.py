"""Steps in how often a launch's mean lies far above the series' level.

That finds stalled samples, which a launch's median hides, and slow launches, which the level hides.
"""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.constants import (
    HINDSIGHT,
    NOTABLE_CHANGE,
    OUTLIER,
    SAME_LEVEL,
    SHORTEST_LEVEL,
)
from pgaswatch.statistics.history.flips import find_flips
from pgaswatch.statistics.history.steps import in_windows, offsets
from pgaswatch.statistics.model.change_points import ChangePoint, find_change_points
from pgaswatch.statistics.model.effects import Effect
from pgaswatch.statistics.model.launches import Launches
from pgaswatch.statistics.model.noise import neighbour_deviation
from pgaswatch.statistics.model.rates import rate_fit


@dataclass(frozen=True)
class Stall:
    point: ChangePoint
    """Its size is that of the change in the rate."""
    bar: float
    """A launch counts if its mean lies this far above the level."""
    effect: Effect
    """On the mean."""
    ended: int | None

    @property
    def sides(self) -> tuple[range, range]:
        return _sides(self.point)


def find_stalls(excess: Launches) -> list[Stall]:
    """`excess` has each launch's mean cost, less the level of its commit."""
    if len(excess) < 2 * SHORTEST_LEVEL:
        return []
    found: list[Stall] = []
    bar = 2 * max(math.log1p(NOTABLE_CHANGE), OUTLIER * neighbour_deviation(excess.costs))
    counted = len(excess.costs)
    # A series may have had smaller stalls all along, so each doubling of the bar is tried.
    while (count := int((excess.costs > bar).sum())) >= SHORTEST_LEVEL:
        found += _over(bar, excess) if count < counted else []
        bar, counted = 2 * bar, count
    kept: list[Stall] = []
    for stall in sorted(found, key=lambda stall: -stall.point.evidence):
        if not any(_is_during(stall, other) for other in kept):
            kept.append(stall)
    return kept


def _over(bar: float, excess: Launches) -> list[Stall]:
    hits = Launches.from_flat((excess.costs > bar).astype(float), excess.counts)
    points = list(in_windows(hits, _rate_change_points))
    if not points:
        return []
    rates = offsets(points, len(hits))
    flips, stalls = find_flips(points, rates, rates), []
    for point in points:
        before, after = (excess.window(side.start, side.stop).costs for side in _sides(point))
        effect = Effect.of_means(before, after)
        is_worse = point.size > 0 and after.max() > bar and effect.size > math.log1p(NOTABLE_CHANGE)
        if is_worse and point not in flips:
            left = rates[point.index :] - rates[point.index - 1]
            ends = point.index + np.flatnonzero(left <= SAME_LEVEL * point.size)
            stalls.append(Stall(point, bar, effect, int(ends[0]) if len(ends) else None))
    return stalls


def _rate_change_points(hits: Launches) -> list[ChangePoint]:
    return find_change_points(rate_fit(hits.sums(hits.costs), hits.counts))


def _sides(point: ChangePoint) -> tuple[range, range]:
    first, end = point.index - HINDSIGHT, point.index + HINDSIGHT
    return range(max(first, point.start), point.index), range(point.index, min(end, point.end))


def _is_during(stall: Stall, other: Stall) -> bool:
    return other.point.earliest <= stall.point.latest and stall.point.earliest <= other.point.latest
