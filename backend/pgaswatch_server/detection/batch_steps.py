"""Steps between neighbouring commits that were measured in the same batch."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgaswatch.documents.counts import COUNT_UNIT
from pgaswatch.statistics.constants import (
    NEIGHBOURS,
    OUTLIER,
    SLACK,
)
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.interleaved import interleaved_fit
from pgaswatch.statistics.model.launches import Floats, Integers
from pgaswatch.statistics.model.newest import least_suspected
from pgaswatch.statistics.model.noise import neighbour_deviation
from pgaswatch_server.detection.tracks import Track


def add_batch_steps(track: Track) -> None:
    if not track.rows["batch"].any():
        return
    # A count does not depend on the layout, or on the machine's mood.
    is_count = track.series.unit == COUNT_UNIT
    least = math.log1p(track.threshold) if is_count else least_suspected(track.threshold)
    medians = track.launches.medians
    flips = {flip.index for flip in track.changes.flips}
    for index in (np.flatnonzero(np.abs(np.diff(medians)) >= least) + 1).tolist():
        before, after = (track.launches.costs[side] for side in in_shared_batches(track, index))
        if index in flips or min(len(before), len(after)) < 2:
            continue
        size = float(np.median(after) - np.median(before))
        fit = abs(size) >= least and interleaved_fit([before, after], _repeats_around(track, index))
        if not fit:
            continue
        nearby = medians[max(index - 2 * NEIGHBOURS, 0) : index + NEIGHBOURS]
        # Builds that cannot be shuffled differ by more than the launches of one build do.
        by_layout = neighbour_deviation(nearby) - fit.noise.deviation
        if len(nearby) > NEIGHBOURS and abs(size) < 2 * OUTLIER * by_layout:
            continue
        if (evidence := float(fit.log_odds(0, 2)[0])) > 0:
            step = ChangePoint(index, index, index, index - 1, index + 1, size, evidence)
            track.batch_steps[index] = step
    # Otherwise the same change would also count as drift.
    drift = track.changes.drift
    track.changes.drift = [point for point in drift if point.index not in track.batch_steps]


def in_shared_batches(track: Track, index: int) -> tuple[Integers, Integers]:
    """The rows of the commits at `index - 1` and `index`, in batches that have both."""
    sides, batches = [track.rows_of(at, at + 1) for at in (index - 1, index)], track.rows["batch"]
    shared = np.setdiff1d(np.intersect1d(batches[sides[0]], batches[sides[1]]), [0])
    before, after = (side.start + np.flatnonzero(np.isin(batches[side], shared)) for side in sides)
    return before, after


def _repeats_around(track: Track, index: int) -> list[Floats]:
    nearby = track.rows_of(index - NEIGHBOURS, index + NEIGHBOURS)
    positions = track.rows["position"][nearby]
    return np.split(track.launches.costs[nearby], np.flatnonzero(np.diff(positions)) + 1)


def with_batch_steps(steps: Sequence[ChangePoint], track: Track) -> list[ChangePoint]:
    """Merges the steps from the history and from batches, oldest first, without duplicates."""
    merged = dict(track.batch_steps)
    for step in steps:
        same = _same_step(step, track)
        if same is None:
            merged.setdefault(step.index, step)
            continue
        merged[same.index] = replace(same, evidence=max(same.evidence, step.evidence))
        # Many commits give better medians than two, unless another step lies among them.
        among = [index for index in track.batch_steps if step.start < index < step.end]
        if among == [step.index] and step.index not in track.pooled:
            merged[same.index] = replace(merged[same.index], start=step.start, end=step.end)
    return [merged[index] for index in sorted(merged)]


def _same_step(step: ChangePoint, track: Track) -> ChangePoint | None:
    """The batch step at the same commit, or a nearby one if the series did not move at `step`."""
    jump = track.launches.medians[step.index] - track.launches.medians[step.index - 1]
    places = [step.index]
    if jump * step.size < step.size**2 / 2:
        first, last = (
            min(step.earliest, step.index - SLACK),
            max(step.latest, step.index + SLACK),
        )
        places += range(first, last + 1)
    found = (track.batch_steps[index] for index in places if index in track.batch_steps)
    return next((other for other in found if other.size * step.size > 0), None)
