"""The steps and the drift of a track, as changes."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from statistics import median

import numpy as np

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    HOURS_OF_A_SPELL,
    NEIGHBOURS,
    SAME_LEVEL,
    SHORTEST_LEVEL,
    USUAL_LAUNCHES,
)
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch.statistics.history.flips import is_a_return
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.effects import Effect, beside
from pgaswatch.statistics.model.newest import least_suspected, newest_step
from pgaswatch_server.detection.batch_steps import in_shared_batches, with_batch_steps
from pgaswatch_server.detection.change_context import ChangeContext, Sides
from pgaswatch_server.detection.hosts import note_slow_hosts
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def step_changes(track: Track, context: ChangeContext) -> Iterator[Change]:
    steps = with_batch_steps([*track.changes.steps, *_newest(track)], track)
    for step in steps:
        if change := _step_change(track, step, _recovery(track, step, steps), context):
            yield change


def _newest(track: Track) -> Iterator[ChangePoint]:
    """A step that has not lasted yet. A bad night is as likely, unless it was run again."""
    since = max((point.index for point in track.changes.points), default=0)
    least = least_suspected(track.threshold)
    step = newest_step(track.launches.window(since, len(track)), least)
    if step is None:
        return
    step = step.shifted(since)
    # One or two launches may be outliers, and then even odds are not worth a re-run.
    is_repeated = track.launches.counts[step.index :].sum() >= USUAL_LAUNCHES
    if step.evidence < (0 if is_repeated else ALERT_LOG_ODDS):
        return
    before, after = (track.launches.level(side.start, side.stop) for side in beside(step))
    if abs(after - before) >= least and not is_a_return(step, track.launches.medians):
        evidence = _evidence_of_reruns(track, step, before, after)
        yield replace(step, evidence=evidence)


def _evidence_of_reruns(track: Track, step: ChangePoint, old: float, new: float) -> float:
    """Launches are independent if they were hours apart, or interleaved with the commit before."""
    times = [launch.started_at for launch in track.between(step.index, step.index + 1)]
    earlier = track.rows_of(step.index - 1, step.index)
    predecessor = zip(
        track.between(step.index - 1, step.index), track.launches.costs[earlier], strict=True
    )
    alongside = [cost for launch, cost in predecessor if launch.started_at > min(times)]
    costs = track.launches.costs[track.rows_of(step.index, len(track))]
    is_apart = bool(alongside) or max(times) - min(times) >= timedelta(hours=HOURS_OF_A_SPELL)
    is_new = np.abs(np.append(costs, alongside) - new) < np.abs(np.append(costs, alongside) - old)
    agree = is_new[: len(costs)].all() and not is_new[len(costs) :].any()
    return step.evidence if len(times) > 1 and is_apart and agree else 0.0


def sides_of(track: Track, step: ChangePoint) -> Sides:
    """The launches just outside the commits at which it may lie."""
    return (
        track.between(max(step.start, step.earliest - SHORTEST_LEVEL), step.earliest),
        track.between(step.latest, min(step.end, step.latest + SHORTEST_LEVEL)),
    )


def change_at(
    track: Track, step: ChangePoint, recovered: int | None, sides: Sides, context: ChangeContext
) -> Change:
    likeliest = track.span(step.index - 1, step.index)
    possible = track.span(step.earliest - 1, step.latest)
    returned = None if recovered is None else int(track.positions[recovered])
    change = context.change(track.series, likeliest, possible, returned, sides)
    change.evidence = step.evidence
    return change


def _step_change(
    track: Track, step: ChangePoint, recovered: int | None, context: ChangeContext
) -> Change | None:
    in_batch = step.index in track.batch_steps
    is_pooled = step.index in track.pooled and not in_batch
    sides = sides_of(track, step)
    if in_batch and step.end - step.start == 2:
        rows = in_shared_batches(track, step.index)
        sides = (
            track.history.launches(track.rows[rows[0]]),
            track.history.launches(track.rows[rows[1]]),
        )
        before, after = (median(launch.value for launch in side) for side in sides)
        effect = Effect.between(*(track.launches.costs[side] for side in rows))
    else:
        before, after = map(track.value, beside(step))
        effect = Effect.between(*(track.launches.medians[side] for side in beside(step)))
    if (after - before) * track.worse * step.size <= 0:
        return None
    if is_pooled:
        effect = Effect.of_evidence(step.size, step.evidence)
    change = change_at(track, step, recovered, sides, context)
    describe(change, track, "step", before, after, effect, is_measured=not is_pooled)
    change.in_batch, change.pooled = in_batch, is_pooled
    change.fresh = len(track) - step.index <= NEIGHBOURS and change.size >= least_suspected(0)
    note_slow_hosts(change, track, step, context)
    context.name_parts(change, sides)
    return change


def _recovery(track: Track, step: ChangePoint, steps: list[ChangePoint]) -> int | None:
    """The first later change point at which the series is back at its old level."""
    left = step.size
    later = {
        point.index: point for point in track.changes.flips + steps if point.index > step.index
    }
    for index, other in sorted(later.items()):
        left += other.size
        if left / step.size <= SAME_LEVEL and other.evidence > 0:
            return index
    if step.index in track.batch_steps:
        # The history has no change points around a level of only a few commits.
        medians = track.launches.medians
        is_back = (medians[step.index :] - medians[step.index - 1]) / step.size <= SAME_LEVEL
        for index in range(1, NEIGHBOURS):
            if is_back[index : index + SHORTEST_LEVEL].sum() == SHORTEST_LEVEL:
                return step.index + index
    return None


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


def describe(
    change: Change,
    track: Track,
    shape: str,
    before: float,
    after: float,
    effect: Effect,
    *,
    is_measured: bool = True,
) -> None:
    """Where it can be, the size is exactly that of the two values."""
    change.kind = "regression" if (after - before) * track.worse > 0 else "improvement"
    change.shape, change.before, change.after = shape, before, after
    is_exact = is_measured and before > 0 and after > 0
    change.size = abs(math.log(after) - math.log(before) if is_exact else effect.size)
    change.margin = effect.margin
