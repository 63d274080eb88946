"""The steps of a track, as changes."""

import math
from collections.abc import Iterator
from statistics import median

import numpy as np

from pgaswatch.documents.amounts import is_exact
from pgaswatch.statistics.constants import (
    NEIGHBOURS,
    SAME_LEVEL,
    SHORTEST_LEVEL,
    SLACK,
    STRONG_LOG_ODDS,
    TEMPERATURE,
)
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.effects import Effect, beside
from pgaswatch.statistics.model.newest import least_suspected
from pgaswatch_server.detection.anchors import anchor_size
from pgaswatch_server.detection.batch_steps import in_shared_batches, with_batch_steps
from pgaswatch_server.detection.change_context import ChangeContext, Sides
from pgaswatch_server.detection.hosts import note_slow_hosts
from pgaswatch_server.detection.newest import newest_steps
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def step_changes(track: Track, context: ChangeContext) -> Iterator[Change]:
    steps = with_batch_steps([*track.changes.steps, *newest_steps(track)], track)
    for step in steps:
        if change := _step_change(track, step, _recovery(track, step, steps), context):
            yield change


def sides_of(track: Track, step: ChangePoint) -> Sides:
    """The launches just outside the commits at which it may lie."""
    before = track.rows[
        track.rows_of(max(step.start, step.earliest - SHORTEST_LEVEL), step.earliest)
    ]
    after = track.rows[track.rows_of(step.latest, min(step.end, step.latest + SHORTEST_LEVEL))]
    # An anchor was launched again after the step, and would hide what else changed with it.
    is_apart = ~np.isin(before["batch"], after["batch"][after["batch"] > 0])
    is_anchored = np.isin(before["position"], before["position"][is_apart])
    return track.history.launches(before[is_apart | ~is_anchored]), track.history.launches(after)


def change_at(
    track: Track, step: ChangePoint, recovered: int | None, sides: Sides, context: ChangeContext
) -> Change:
    likeliest = track.span(step.index - 1, step.index)
    possible = track.span(step.earliest - 1, step.latest)
    code = context.code.of(track.series)
    if (
        code.is_same(possible)
        and step.evidence < STRONG_LOG_ODDS
        and step.index not in track.batch_steps
    ):
        # Noise may have moved it away from the commit that made it.
        wider = track.span(
            max(step.earliest - 1 - SLACK, 0), min(step.latest + SLACK, len(track) - 1)
        )
        possible = possible if code.is_same(wider) else wider
    returned = None if recovered is None else int(track.positions[recovered])
    change = context.change(track.series, likeliest, possible, returned, sides)
    # Headers can grow without changing the machine code, and no layout moves a size.
    is_a_size = is_exact(track.series.benchmark, track.series.metric)
    change.evidence, change.is_same_code = step.evidence, code.is_same(possible) and not is_a_size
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
        effect = Effect.of_evidence(step.size, TEMPERATURE * step.evidence)
    change = change_at(track, step, recovered, sides, context)
    describe(change, track, "step", before, after, effect, is_measured=not is_pooled)
    change.in_batch, change.pooled = in_batch, is_pooled
    change.anchor_size = None if in_batch else anchor_size(track, step)
    # What the history does not bear out within a few commits was the machine's mood.
    patience = NEIGHBOURS if step.evidence > 0 else SHORTEST_LEVEL
    change.fresh = len(track) - step.index <= patience and change.size >= least_suspected(0)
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
    has_ratio = is_measured and before > 0 and after > 0
    change.size = abs(math.log(after) - math.log(before) if has_ratio else effect.size)
    change.margin = effect.margin
