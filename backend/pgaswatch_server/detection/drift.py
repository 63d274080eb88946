"""The drift of a track, as a change."""

import math
from bisect import bisect_left

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.statistics.constants import (
    SHORTEST_LEVEL,
)
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.steps import describe
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def drift_change(track: Track, since: int, context: ChangeContext) -> Change | None:
    baseline, end = bisect_left(track.positions, since), len(track)
    drift = find_drift(track.launches, track.changes, baseline, track.threshold)
    if drift is None:
        return None
    span, near = track.span(baseline, end - 1), SHORTEST_LEVEL
    sides = track.between(baseline, baseline + near), track.between(end - near, end)
    change = context.change(track.series, span, span, None, sides)
    # Over a long period some fact always changes, and a sudden change cannot cause drift.
    change.environment_changes, change.evidence = {}, drift.evidence
    before, after = (
        track.value(slice(side.start, side.stop)) for side in (drift.first, drift.last)
    )
    sudden, size = track.changes.steps + track.changes.flips, track.worse * drift.effect.size
    change.excludes_steps = any(point.index > drift.first.start for point in sudden)
    if change.excludes_steps:
        after = min(before * math.exp(min(size, 700)), MAX_SAMPLE)
    if (after - before) * size <= 0:
        return None
    describe(change, track, "drift", before, after, drift.effect)
    context.name_parts(change, sides)
    return change
