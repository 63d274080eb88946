"""Pools a family's series in several ways, and gives each the steps that its pools show."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.series.histories import History
from pgaswatch_server.statistics.cuts import Cut
from pgaswatch_server.statistics.pooling import SMALLEST_POOL, Member, find_shared_steps
from pgaswatch_server.statistics.steps import without

# Enough for an alert among 20,000 series, so such a step needs no help from a pool.
STANDS_ALONE = 38.0
# A weaker step was found partly because noise enlarged it, so the pool's size is the truer one.
_KNOWS_ITS_SIZE = 12.0


def pools_of(family: Sequence[History]) -> list[tuple[int, ...]]:
    """By the members' indices."""
    pools: defaultdict[object, list[int]] = defaultdict(list)
    for index, history in enumerate(family):
        is_control = history.rows["control"][-1]
        for alike in ("benchmark", "variant", "metric", "ranks"):
            pools[is_control, alike, getattr(history.series, alike)].append(index)
    return list(dict.fromkeys(tuple(pool) for pool in pools.values() if len(pool) >= SMALLEST_POOL))


def add_shared_steps(tracks: list[Track]) -> None:
    pools = pools_of([track.history for track in tracks])
    members = [_member(track) for track in tracks] if pools else []
    found = [
        (tracks[pool[number]], cut)
        for pool in pools
        for number, cut in find_shared_steps([members[index] for index in pool])
    ]
    for track, cut in sorted(found, key=lambda it: -it[1].evidence):
        if abs(cut.size) >= math.log1p(track.smallest):
            _adopt(track, replace(cut, size=track.worse * cut.size))


def _member(track: Track) -> Member:
    alone = [step for step in track.moves.steps if step.evidence >= STANDS_ALONE]
    launches = track.launches
    removed = np.repeat(launches.medians - without(alone, launches.medians), launches.counts)
    badness = track.worse * (launches.values - removed)
    return Member.of(track.rows["run"], track.rows["position"], badness)


def _adopt(track: Track, shared: Cut) -> None:
    def is_same(own: Cut) -> bool:
        return own.earliest <= shared.latest + 1 and shared.earliest <= own.latest + 1

    track.moves.creep = [cut for cut in track.moves.creep if not is_same(cut)]
    steps = track.moves.steps
    own = next(filter(is_same, steps), None)
    if own and (own.size * shared.size < 0 or own.evidence >= shared.evidence):
        return
    if own:
        steps.remove(own)
    if own and own.evidence >= _KNOWS_ITS_SIZE:
        steps.append(replace(own, evidence=shared.evidence))
    else:
        steps.append(shared)
        track.pooled.add(shared.index)
