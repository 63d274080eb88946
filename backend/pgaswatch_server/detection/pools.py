"""Averages related series, and adds the steps of each average to its members."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgaswatch.statistics.history.change_points import ChangePoint
from pgaswatch.statistics.history.pooling import SMALLEST_POOL, Member, find_shared_steps
from pgaswatch.statistics.history.steps import without
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.results.series.histories import History

# Enough for an alert among 20,000 series, so such a step needs no help from a pool.
STRONG_EVIDENCE = 38.0
# A weaker step's size is inflated by selection bias, so the pool's size is used for it.
_EVIDENCE_FOR_OWN_SIZE = 12.0


def pools_of(group: Sequence[History]) -> list[tuple[int, ...]]:
    """Each pool is a tuple of indices into the series group."""
    pools: defaultdict[object, list[int]] = defaultdict(list)
    for index, history in enumerate(group):
        is_control = history.rows["control"][-1]
        for alike in ("benchmark", "variant", "metric", "ranks"):
            pools[is_control, alike, getattr(history.series, alike)].append(index)
    return list(dict.fromkeys(tuple(pool) for pool in pools.values() if len(pool) >= SMALLEST_POOL))


def add_shared_steps(states: list[SeriesState]) -> None:
    pools = pools_of([state.history for state in states])
    members = [_member(state) for state in states] if pools else []
    found = [
        (states[pool[number]], point)
        for pool in pools
        for number, point in find_shared_steps([members[index] for index in pool])
    ]
    for state, point in sorted(found, key=lambda pair: -pair[1].evidence):
        if abs(point.size) >= math.log1p(state.smallest):
            _adopt(state, replace(point, size=state.worse * point.size))


def _member(state: SeriesState) -> Member:
    alone = [step for step in state.detected.steps if step.evidence >= STRONG_EVIDENCE]
    launches = state.launches.without(state.detected.switches)
    removed = np.repeat(launches.medians - without(alone, launches.medians), launches.counts)
    badness = state.worse * (launches.values - removed)
    return Member.of(state.rows["run"], state.rows["position"], badness)


def _adopt(state: SeriesState, shared: ChangePoint) -> None:
    def is_same(own: ChangePoint) -> bool:
        return own.earliest <= shared.latest + 1 and shared.earliest <= own.latest + 1

    state.detected.drift = [point for point in state.detected.drift if not is_same(point)]
    steps = state.detected.steps
    own = next(filter(is_same, steps), None)
    if own and (own.size * shared.size < 0 or own.evidence >= shared.evidence):
        return
    if own:
        steps.remove(own)
    if own and own.evidence >= _EVIDENCE_FOR_OWN_SIZE:
        steps.append(replace(own, evidence=shared.evidence))
    else:
        steps.append(shared)
        state.pooled.add(shared.index)
