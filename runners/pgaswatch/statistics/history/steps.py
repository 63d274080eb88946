"""Classifies a series' change points as steps, drift or switches between modes."""

import math
from dataclasses import dataclass, field

import numpy as np

from pgaswatch.statistics.history.change_points import (
    MIN_SEGMENT_LENGTH,
    ChangePoint,
    find_change_points,
)
from pgaswatch.statistics.history.launches import Floats, Launches
from pgaswatch.statistics.history.modes import find_switches
from pgaswatch.statistics.history.ramps import gradual_change_points
from pgaswatch.statistics.history.revisits import is_revisit
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE

DEFAULT_STEP_THRESHOLD = 0.015
MIN_LOCATION_PROBABILITY = 0.78
# A long history is taken in overlapping windows: the cost is linear, and the noise may change.
_WINDOW, _OVERLAP = 400, 60


@dataclass
class DetectedChanges:
    switches: Floats
    """For each commit, its jump from one of the series' modes to another, or 0."""
    steps: list[ChangePoint] = field(default_factory=list)
    """Sudden, and either placed within two commits or too large to leave out."""
    drift: list[ChangePoint] = field(default_factory=list)
    """Real, but too small or too gradual to blame on a commit."""
    revisits: list[ChangePoint] = field(default_factory=list)
    """Steps to a value that the series keeps visiting. They count as `switches` too."""


def detect_changes(
    launches: Launches, smallest_change: float = DEFAULT_STEP_THRESHOLD
) -> DetectedChanges:
    switches = find_switches(launches.medians)
    steady = launches.without(switches)
    steps, drift = _steps_and_drift(steady, smallest_change)
    if not steps:
        return DetectedChanges(switches, steps, drift)
    places = sorted(point.index for point in steps + drift)
    fitted = steady.segment_medians(places) + switches.cumsum()
    revisits = [step for step in steps if is_revisit(step, launches.medians, fitted)]
    for step in revisits:
        switches[step.index] += step.size
    return DetectedChanges(
        switches, [step for step in steps if step not in revisits], drift, revisits
    )


def _steps_and_drift(
    launches: Launches, smallest_change: float
) -> tuple[list[ChangePoint], list[ChangePoint]]:
    steps: list[ChangePoint] = []
    drift: list[ChangePoint] = []
    start = settled = 0
    while len(launches) - start >= 2 * MIN_SEGMENT_LENGTH:
        window = launches.window(start, start + _WINDOW)
        is_last = start + _WINDOW >= len(launches)
        limit = len(launches) if is_last else start + _WINDOW - _OVERLAP
        points = find_change_points(window)
        on_ramps = set(gradual_change_points(window, points))
        for point in points:
            if settled <= start + point.index < limit:
                least = (
                    smallest_change
                    if point.location_probability >= MIN_LOCATION_PROBABILITY
                    else NOTABLE_CHANGE
                )
                matters = abs(point.size) >= math.log1p(max(least, smallest_change))
                is_step = matters and point not in on_ramps
                (steps if is_step else drift).append(point.shifted(start))
                settled = start + point.index + MIN_SEGMENT_LENGTH
        if is_last:
            break
        # The next window may put a change point in the overlap slightly earlier than this one did.
        settled = max(settled, limit - _OVERLAP // 4)
        start = limit - _OVERLAP
    return steps, drift


def without(steps: list[ChangePoint], values: Floats) -> Floats:
    """`values` as they would be had those steps not happened."""
    jumps = np.zeros(len(values))
    for step in steps:
        jumps[step.index] = step.size
    return values - np.cumsum(jumps)
