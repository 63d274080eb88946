"""Asks the model whether a launch's series have just moved, to decide where to launch again."""

import hashlib
from collections.abc import Iterable, Sequence
from statistics import median

import numpy as np

from pgaswatch.documents.amounts import floor_of, is_exact
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.constants import NEIGHBOURS, SHORTEST_LEVEL, STRONG_LOG_ODDS, TEMPERATURE
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.launches import Launches, costs_of
from pgaswatch.statistics.model.newest import FEWEST_COMMITS, least_suspected, newest_step
from pgaswatch.statistics.model.summaries import summarise

Timings = dict[str, float]
"""The cost of each series of one launch, by a digest of the series."""

# Before a batch can choose: enough to show the noise, and then the commits that count as new.
COMMITS_TO_ADAPT = 2 * FEWEST_COMMITS


def timings_of(results: Iterable[Result]) -> Timings:
    """Only those that the server analyses, and that another launch could tell more of."""
    timings = {}
    for result in results:
        if is_exact(result.benchmark, result.metric):
            continue
        if result.status == "ok" and not (result.disturbed or result.oversubscribed):
            samples = np.maximum([result.samples], floor_of(result.benchmark, result.metric))
            [cost] = costs_of(summarise(samples)[0], result.better)
            timings[hashlib.sha256(result.series_key().encode()).hexdigest()[:10]] = round(
                float(cost), 4
            )
    return timings


def evidence_of_change(commits: Sequence[Sequence[Timings]]) -> float | None:
    """The log odds of a new step in the series that has most. `commits` are oldest first.

    None if some series has too short a history, or has just lost its timing.
    """
    timed = {series for launch in commits[-1] for series in launch}
    lately = commits[-SHORTEST_LEVEL - 1 : -1]
    if any(launch.keys() - timed for commit in lately for launch in commit):
        return None
    best = -np.inf
    for series in timed:
        costs = ([launch[series] for launch in commit if series in launch] for commit in commits)
        launches = Launches.of([own for own in costs if own])
        if len(launches) < COMMITS_TO_ADAPT:
            return None
        best = max(best, _unsettled(launches))
    return best if len(commits) >= COMMITS_TO_ADAPT else None


def without_shift(
    launches: Sequence[Timings], before: Sequence[Timings], now: Sequence[Timings]
) -> list[Timings]:
    """Less how far an anchor has moved, from its launches `before` to those `now`."""
    old, new = _medians(before), _medians(now)
    shifts = {series: new[series] - old[series] for series in old.keys() & new.keys()}
    return [{name: cost - shifts.get(name, 0) for name, cost in each.items()} for each in launches]


def _medians(launches: Sequence[Timings]) -> Timings:
    names = {series for launch in launches for series in launch}
    return {name: median(each[name] for each in launches if name in each) for name in names}


def are_apart(one: Sequence[Timings], other: Sequence[Timings], gap: float) -> bool:
    """Whether such a gap lies between the launches of two commits, in some series."""
    for series in {series for launch in one for series in launch}:
        old, new = ([each[series] for each in side if series in each] for side in (one, other))
        if min(len(old), len(new)) < 2:
            continue
        if max(min(new) - max(old), min(old) - max(new)) >= gap:
            return True
    return False


def _unsettled(launches: Launches) -> float:
    """As the server will see it. A step that is already convincing needs no more launches."""
    points = find_changes(launches).points
    if (
        points
        and points[-1].evidence < STRONG_LOG_ODDS
        and len(launches) - points[-1].index < NEIGHBOURS
    ):
        return points[-1].evidence * TEMPERATURE
    since = points[-1].index if points else 0
    step = newest_step(launches.window(since, len(launches)), least_suspected(0))
    return step.evidence if step else -np.inf
