"""Sorts the change points of a whole history into steps, flips and drift."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from pgaswatch.statistics.constants import (
    DEFAULT_THRESHOLD,
    HINDSIGHT,
    NEIGHBOURS,
    NOTABLE_CHANGE,
    PLACED,
    SHORTEST_LEVEL,
    STRONG_LOG_ODDS,
    TEMPERATURE,
    WINDOW,
)
from pgaswatch.statistics.history.flips import find_flips
from pgaswatch.statistics.history.slopes import on_slopes
from pgaswatch.statistics.model.change_points import ChangePoint, cost_change_points
from pgaswatch.statistics.model.effects import is_shown
from pgaswatch.statistics.model.launches import Floats, Launches


@dataclass
class Changes:
    steps: list[ChangePoint] = field(default_factory=list)
    """Sudden, and either placed within two commits or too large to leave out."""
    flips: list[ChangePoint] = field(default_factory=list)
    drift: list[ChangePoint] = field(default_factory=list)
    """Too small, too brief or too gradual to blame on a commit."""

    @property
    def points(self) -> list[ChangePoint]:
        return sorted(self.steps + self.flips + self.drift, key=lambda point: point.index)


def find_changes(launches: Launches, threshold: float = DEFAULT_THRESHOLD) -> Changes:
    points = list(in_windows(launches, cost_change_points))
    if not points:
        return Changes()
    fitted = launches.levels([point.index for point in points])
    changes = Changes(flips=find_flips(points, launches.medians, fitted))
    steady = launches.medians - offsets(changes.flips, len(launches))
    flips, gradual = set(changes.flips), set(on_slopes(launches, points))
    for point in _across_spells(point for point in points if point not in flips):
        is_placed = point.location_probability >= PLACED
        least = threshold if is_placed else max(threshold, NOTABLE_CHANGE)
        matters = abs(point.size) >= math.log1p(least)
        is_step = matters and point not in gradual and is_shown(point, steady)
        (changes.steps if is_step else changes.drift).append(point)
    return changes


def _across_spells(points: Iterable[ChangePoint]) -> list[ChangePoint]:
    """Going and soon coming back is a spell of the machine. What is left of it is one change."""
    kept: list[ChangePoint] = []
    for back in points:
        there = kept[-1] if kept else back
        is_strong = min(there.evidence, back.evidence) >= STRONG_LOG_ODDS / 2
        longest = NEIGHBOURS // 2 if is_strong else NEIGHBOURS - 1
        if there.size * back.size < 0 and back.index - there.index <= longest:
            larger = max(kept.pop(), back, key=lambda point: abs(point.size))
            back = replace(
                larger,
                earliest=there.earliest,
                latest=back.latest,
                start=there.start,
                end=back.end,
                size=there.size + back.size,
                evidence=min(there.evidence, back.evidence),
            )
        kept.append(back)
    return kept


def in_windows(
    launches: Launches, find: Callable[[Launches], list[ChangePoint]]
) -> Iterator[ChangePoint]:
    """Overlapping windows keep the cost linear, and let the noise change over the years."""
    start = settled = 0
    while len(launches) - start >= 2 * SHORTEST_LEVEL:
        is_last = start + WINDOW >= len(launches)
        limit = len(launches) if is_last else start + WINDOW - HINDSIGHT
        for point in find(launches.window(start, start + WINDOW)):
            if settled <= start + point.index < limit:
                yield point.shifted(start, evidence=point.evidence / TEMPERATURE)
                settled = start + point.index + SHORTEST_LEVEL
        if is_last:
            return
        # The next window may put a change point in the overlap slightly earlier than this one did.
        settled = max(settled, limit - NEIGHBOURS)
        start = limit - HINDSIGHT


def offsets(points: Iterable[ChangePoint], commits: int) -> Floats:
    """For each commit, how far these have moved the series."""
    jumps = np.zeros(commits)
    for point in points:
        jumps[point.index] = point.size
    return jumps.cumsum()
