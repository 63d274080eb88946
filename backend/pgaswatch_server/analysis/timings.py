"""The steps and drifts in a series' timings."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from statistics import median

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.batch_steps import with_batch_steps
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH, Cut
from pgaswatch_server.statistics.drift import find_drift
from pgaswatch_server.statistics.newest import find_newest_step, find_step_of_the_best
from pgaswatch_server.statistics.steps import LARGE_CHANGE

_FRESH_COMMITS = 8
_ANOTHER_OCCASION = timedelta(hours=4)


def timing_changes(track: Track, explainer: Explainer, pinned: int) -> Iterator[Change]:
    yield from step_changes(track, explainer)
    accepted = explainer.timeline.position_of_hash.get(track.series.accepted_commit, 0)
    if change := _drift_change(track, max(pinned, accepted), explainer):
        yield change


def step_changes(track: Track, explainer: Explainer) -> Iterator[Change]:
    steps = sorted(track.moves.steps, key=lambda step: step.index)
    if newest := find_newest_step(track.launches, track.moves, track.smallest):
        steps.append(newest if _was_run_again(track, newest) else replace(newest, evidence=0.0))
    recent = len(track) - _FRESH_COMMITS
    if not any(step.index >= recent - SHORTEST_STRETCH for step in steps):
        hunch = find_step_of_the_best(track.launches, track.worse, track.smallest)
        steps += [replace(hunch, evidence=0.0)] if hunch and hunch.index >= recent else []
    steps = with_batch_steps(steps, track)
    for number, step in enumerate(steps):
        if change := _step_change(track, step, steps[number + 1 :], explainer):
            yield change


def _was_run_again(track: Track, step: Cut) -> bool:
    """On another occasion, or in turn with its predecessor, which kept to the old level."""
    times = [launch.started_at for launch in track.between(step.index, step.index + 1)]
    if len(times) < 2:
        return False
    old, new = track.level(step.start, step.index), track.level(step.index, step.end)
    predecessor = track.between(step.index - 1, step.index)
    alongside = [it.value for it in predecessor if it.started_at > min(times)]
    if alongside:
        return all(abs(value - old) < abs(value - new) for value in alongside)
    return max(times) - min(times) >= _ANOTHER_OCCASION


def _step_change(track: Track, step: Cut, later: list[Cut], explainer: Explainer) -> Change | None:
    before, after = track.level(step.start, step.index), track.level(step.index, step.end)
    sides = (
        track.between(max(step.start, step.earliest - SHORTEST_STRETCH), step.earliest),
        track.between(step.latest, min(step.end, step.latest + SHORTEST_STRETCH)),
    )
    in_batch = step.index in track.batch_steps
    if in_batch and step.end - step.start == 2:
        old, new = map(track.history.launches, track.rows_in_shared_batches(step.index))
        sides = old, new
        before, after = (median(launch.value for launch in side) for side in sides)
    if (after - before) * step.size <= 0:
        return None
    likeliest = track.span(step.index - 1, step.index)
    possible = track.span(step.earliest - 1, step.latest)
    change = explainer.change(track.series, likeliest, possible, _return(track, step, later), sides)
    change.in_batch, change.pooled = in_batch, step.index in track.pooled and not in_batch
    measured = before > 0 and after > 0 and not change.pooled
    size = math.log(after) - math.log(before) if measured else step.size
    _describe(change, track, "step", before, after, size, step.evidence)
    is_recent = len(track) - step.index <= _FRESH_COMMITS
    change.fresh = is_recent and abs(step.size) >= math.log1p(LARGE_CHANGE)
    explainer.name_parts(change, sides)
    return change


def _return(track: Track, step: Cut, later: list[Cut]) -> int | None:
    """Where later steps had taken back three quarters of it."""
    left = step.size
    for other in later:
        left += other.size
        if left / step.size <= 0.25 and other.evidence > 0:
            return int(track.positions[other.index])
    if step.index in track.batch_steps:
        # The history alone shows no step back from a level that lasted a commit or two.
        medians = track.launches.medians
        is_back = (medians[step.index :] - medians[step.index - 1]) / step.size <= 0.25
        for index in range(1, SHORTEST_STRETCH + 1):
            if is_back[index : index + SHORTEST_STRETCH].sum() == SHORTEST_STRETCH:
                return int(track.positions[step.index + index])
    return None


def _drift_change(track: Track, since: int, explainer: Explainer) -> Change | None:
    baseline, end = bisect_left(track.positions, since), len(track)
    drift = find_drift(track.launches, track.moves, baseline, track.smallest)
    if drift is None:
        return None
    near = SHORTEST_STRETCH
    span = track.span(baseline, end - 1)
    sides = track.between(baseline, baseline + near), track.between(end - near, end)
    change = explainer.change(track.series, span, span, None, sides)
    # Over a long time some fact always changes, and a sudden change makes no creep.
    change.environment_changes = {}
    before, after = track.level(baseline, baseline + near), track.level(end - near, end)
    _describe(change, track, "drift", before, after, drift.size, drift.evidence)
    explainer.name_parts(change, sides)
    return change


def _describe(
    change: Change,
    track: Track,
    shape: str,
    before: float,
    after: float,
    size: float,
    evidence: float,
) -> None:
    change.kind = "regression" if size * track.worse > 0 else "improvement"
    change.shape, change.before, change.after = shape, before, after
    change.size, change.evidence = abs(size), evidence
