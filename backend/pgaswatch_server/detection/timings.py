"""The steps and drifts in a series' timings."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from statistics import median

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.statistics.history.change_points import MIN_SEGMENT_LENGTH, ChangePoint
from pgaswatch.statistics.history.clarity import step_clarity
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch.statistics.history.newest import find_newest_step, find_step_of_the_best
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE
from pgaswatch_server.detection.batch_steps import with_batch_steps
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.hosts import note_slow_hosts
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.platform.models.alerts import Change

_FRESH_COMMITS = 8
_ANOTHER_OCCASION = timedelta(hours=4)


def timing_changes(state: SeriesState, context: ChangeContext, pinned: int) -> Iterator[Change]:
    yield from step_changes(state, context)
    accepted = context.timeline.position_of_hash.get(state.series.accepted_commit, 0)
    fork = context.timeline.shared - 1
    if change := _drift_change(state, max(pinned, accepted, fork), context):
        yield change


def step_changes(state: SeriesState, context: ChangeContext) -> Iterator[Change]:
    steps = sorted(state.detected.steps, key=lambda step: step.index)
    if newest := find_newest_step(state.launches, state.detected, state.smallest):
        steps.append(newest if _was_run_again(state, newest) else replace(newest, evidence=0.0))
    recent = len(state) - _FRESH_COMMITS
    lately = max(recent - MIN_SEGMENT_LENGTH, 0)
    if not (any(step.index >= lately for step in steps) or state.detected.switches[lately:].any()):
        tentative = find_step_of_the_best(state.launches, state.worse, state.smallest)
        steps += (
            [replace(tentative, evidence=0.0)] if tentative and tentative.index >= recent else []
        )
    steps = with_batch_steps(steps, state)
    for number, step in enumerate(steps):
        revisits = [other for other in state.detected.revisits if other.index > step.index]
        later = sorted(steps[number + 1 :] + revisits, key=lambda other: other.index)
        if change := _step_change(state, step, later, context):
            yield change


def _was_run_again(state: SeriesState, step: ChangePoint) -> bool:
    """Re-run hours later, or interleaved with its predecessor, which kept the old value."""
    times = [launch.started_at for launch in state.between(step.index, step.index + 1)]
    if len(times) < 2:
        return False
    old, new = state.medians_around(step)
    predecessor = state.between(step.index - 1, step.index)
    alongside = [launch.value for launch in predecessor if launch.started_at > min(times)]
    if alongside:
        return all(abs(value - old) < abs(value - new) for value in alongside)
    return max(times) - min(times) >= _ANOTHER_OCCASION


def _step_change(
    state: SeriesState, step: ChangePoint, later: list[ChangePoint], context: ChangeContext
) -> Change | None:
    before, after = state.medians_around(step)
    sides = (
        state.between(max(step.start, step.earliest - MIN_SEGMENT_LENGTH), step.earliest),
        state.between(step.latest, min(step.end, step.latest + MIN_SEGMENT_LENGTH)),
    )
    in_batch = step.index in state.batch_steps
    if in_batch and step.end - step.start == 2:
        old, new = map(state.history.launches, state.rows_in_shared_batches(step.index))
        sides = old, new
        before, after = (median(launch.value for launch in side) for side in sides)
    if (after - before) * step.size <= 0:
        return None
    likeliest = state.span(step.index - 1, step.index)
    possible = state.span(step.earliest - 1, step.latest)
    change = context.change(
        state.series, likeliest, possible, _recovery_position(state, step, later), sides
    )
    change.in_batch, change.pooled = in_batch, step.index in state.pooled and not in_batch
    measured = before > 0 and after > 0 and not change.pooled
    size = math.log(after) - math.log(before) if measured else step.size
    _describe(change, state, "step", before, after, size, step.evidence)
    switches = state.detected.switches
    # The smaller size, since medians and the detector's estimates can disagree in bimodal noise.
    shown = replace(step, size=min(abs(size), abs(step.size)))
    change.clarity = step_clarity(shown, state.launches.without(switches).medians, switches)
    is_recent = len(state) - step.index <= _FRESH_COMMITS
    change.fresh = is_recent and abs(step.size) >= math.log1p(NOTABLE_CHANGE)
    note_slow_hosts(change, state, step, context)
    context.name_parts(change, sides)
    return change


def _recovery_position(
    state: SeriesState, step: ChangePoint, later: list[ChangePoint]
) -> int | None:
    """The position at which later steps had reverted 75% of this one."""
    left = step.size
    for other in later:
        left += other.size
        if left / step.size <= 0.25 and other.evidence > 0:
            return int(state.positions[other.index])
    if step.index in state.batch_steps:
        # The detector finds no change point after a segment of only one or two commits.
        medians = state.launches.medians
        is_back = (medians[step.index :] - medians[step.index - 1]) / step.size <= 0.25
        for index in range(1, MIN_SEGMENT_LENGTH + 1):
            if is_back[index : index + MIN_SEGMENT_LENGTH].sum() == MIN_SEGMENT_LENGTH:
                return int(state.positions[step.index + index])
    return None


def _drift_change(state: SeriesState, since: int, context: ChangeContext) -> Change | None:
    baseline, end = bisect_left(state.positions, since), len(state)
    drift = find_drift(state.launches, state.detected, baseline, state.smallest)
    if drift is None:
        return None
    near = MIN_SEGMENT_LENGTH
    span = state.span(baseline, end - 1)
    sides = state.between(baseline, baseline + near), state.between(end - near, end)
    change = context.change(state.series, span, span, None, sides)
    # Over a long period some fact always changes, and a sudden change cannot cause drift.
    change.environment_changes = {}
    before, after = (
        state.segment_median(side.start, side.stop) for side in (drift.first, drift.last)
    )
    start, size = drift.first.start + 1, drift.size
    change.excludes_steps = bool(state.detected.switches[start:].any()) or any(
        step.index >= start for step in state.detected.steps
    )
    if change.excludes_steps:
        after = min(before * math.exp(min(size, 700)), MAX_SAMPLE)
    if (after - before) * size <= 0:
        return None
    if before > 0 and after > 0:
        size = math.log(after) - math.log(before)
    _describe(change, state, "drift", before, after, size, drift.evidence)
    change.clarity = drift.clarity
    context.name_parts(change, sides)
    return change


def _describe(
    change: Change,
    state: SeriesState,
    shape: str,
    before: float,
    after: float,
    size: float,
    evidence: float,
) -> None:
    change.kind = "regression" if size * state.worse > 0 else "improvement"
    change.shape, change.before, change.after = shape, before, after
    change.size, change.evidence = abs(size), evidence
