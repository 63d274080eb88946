"""Averages related series, and adds the steps of each average to its members."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pgaswatch.statistics.constants import SMALLEST_POOL, STRONG_LOG_ODDS
from pgaswatch.statistics.history.pooling import Member, find_shared_steps
from pgaswatch.statistics.history.steps import offsets
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.results.series.histories import History


def pools_of(group: Sequence[History]) -> list[tuple[int, ...]]:
    """Each pool is a tuple of indices into the series group."""
    pools: defaultdict[object, list[int]] = defaultdict(list)
    for index, history in enumerate(group):
        is_control = history.rows["control"][-1]
        for alike in ("benchmark", "variant", "metric", "ranks"):
            pools[is_control, alike, getattr(history.series, alike)].append(index)
    return list(dict.fromkeys(tuple(pool) for pool in pools.values() if len(pool) >= SMALLEST_POOL))


def add_shared_steps(tracks: Sequence[Track]) -> None:
    """Of one kind of node."""
    pools = pools_of([track.history for track in tracks])
    members = [_member(track) for track in tracks] if pools else []
    found = [
        (tracks[pool[number]], point)
        for pool in pools
        for number, point in find_shared_steps([members[index] for index in pool])
    ]
    for track, point in sorted(found, key=lambda pair: -pair[1].evidence):
        if abs(point.size) >= math.log1p(track.threshold):
            _adopt(track, point)


def _member(track: Track) -> Member:
    """Without what needs no help from a pool."""
    alone = [step for step in track.changes.steps if step.evidence >= STRONG_LOG_ODDS]
    launches = track.launches.minus(offsets(alone + track.changes.flips, len(track)))
    return Member.of(track.rows["run"], track.rows["position"], launches.costs)


def _adopt(track: Track, shared: ChangePoint) -> None:
    def is_same(own: ChangePoint) -> bool:
        return own.earliest <= shared.latest + 1 and shared.earliest <= own.latest + 1

    steps, own = track.changes.steps, next(filter(is_same, track.changes.steps), None)
    if own and (own.size * shared.size < 0 or own.evidence >= shared.evidence):
        return
    track.changes.drift = [point for point in track.changes.drift if not is_same(point)]
    if own:
        steps.remove(own)
    # A weak step's own size is inflated by having been picked out, so it takes the pool's.
    if own and own.evidence >= STRONG_LOG_ODDS / 2:
        steps.append(replace(own, evidence=shared.evidence))
    else:
        steps.append(shared)
        track.pooled.add(shared.index)
