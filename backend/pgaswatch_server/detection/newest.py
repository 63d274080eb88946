"""A step in the newest commits of a track, which is only suspected at first."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

import numpy as np

from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    HOURS_OF_A_SPELL,
    USUAL_LAUNCHES,
)
from pgaswatch.statistics.history.flips import is_a_return
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.effects import beside
from pgaswatch.statistics.model.newest import least_suspected, newest_step
from pgaswatch_server.detection.tracks import Track


def newest_steps(track: Track) -> Iterator[ChangePoint]:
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
