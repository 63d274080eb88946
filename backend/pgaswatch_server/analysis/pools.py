"""Pools a family's series in several ways, and gives each the steps that its pools show."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.statistics.cuts import Cut
from pgaswatch_server.statistics.pooling import SMALLEST_POOL, Member, find_shared_steps
from pgaswatch_server.statistics.steps import without

# Enough for an alert among 20,000 series, so such a step needs no help from a pool.
_STANDS_ALONE = 38.0
# A weaker step was found partly because noise enlarged it, so the pool's size is the truer one.
_KNOWS_ITS_SIZE = 12.0


def add_shared_steps(tracks: list[Track]) -> None:
    pools: defaultdict[object, list[Track]] = defaultdict(list)
    members = {}
    for track in tracks:
        alone = [step for step in track.moves.steps if step.evidence >= _STANDS_ALONE]
        launches = track.launches
        removed = np.repeat(launches.medians - without(alone, launches.medians), launches.counts)
        members[track] = Member.of(
            [launch.run_id for commit in track.commits for launch in commit],
            np.repeat(track.positions, launches.counts),
            track.worse * (launches.values - removed),
        )
        is_control = track.commits[-1][0].control
        for alike in ("benchmark", "variant", "metric", "ranks"):
            pools[is_control, alike, getattr(track.series, alike)].append(track)

    distinct = dict.fromkeys(tuple(pool) for pool in pools.values() if len(pool) >= SMALLEST_POOL)
    found = [
        (pool[number], cut)
        for pool in distinct
        for number, cut in find_shared_steps([members[track] for track in pool])
    ]
    for track, cut in sorted(found, key=lambda it: -it[1].evidence):
        if abs(cut.size) >= math.log1p(track.smallest):
            _adopt(track, replace(cut, size=track.worse * cut.size))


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
