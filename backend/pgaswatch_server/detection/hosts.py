"""Finds the hosts that go with a step, and records them among the facts that changed with it."""

import math
from collections.abc import Sequence

from pgaswatch.documents.runs import HOSTS_KEY
from pgaswatch.statistics.constants import NEIGHBOURS
from pgaswatch.statistics.history.hosts import Placed, hosts_of_the_slow, slow_hosts
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.results.series.histories import Launch


def note_slow_hosts(
    change: Change, track: Track, step: ChangePoint, context: ChangeContext
) -> None:
    """The fact `hosts` gets them as its new value for a regression, and else as its old one."""
    if change.in_batch or not (change.before and change.after):
        return
    is_regression = change.kind == "regression"
    fast, slow, beyond = _commits_around(step, len(track), is_regression)
    if not (slow and context.hosts(track.between(slow[0], slow[0] + 1))[0]):
        return
    middle = math.sqrt(change.before) * math.sqrt(change.after)

    def placed(indices: Sequence[int]) -> list[Placed]:
        launches: list[Launch] = []
        for index in indices:
            launches += track.between(index, index + 1)
        return [
            Placed(hosts, (launch.value - middle) * track.worse > 0)
            for launch, hosts in zip(launches, context.hosts(launches), strict=True)
        ]

    slow_side = placed(slow)
    onwards = slow_side + placed(beyond)
    if hosts := sorted(slow_hosts(placed(fast), onwards, len(slow_side))):
        change.is_host_proven = any(
            not each.is_slow and each.hosts.isdisjoint(hosts) for each in onwards
        )
        values = [[], hosts] if is_regression else [hosts, []]
        change.environment_changes = {**change.environment_changes, HOSTS_KEY: values}


def note_hosts_of_hits(
    change: Change, launches: Sequence[Launch], hits: Sequence[bool], context: ChangeContext
) -> None:
    """For a stall or a failure that hits only some launches. The others prove the host."""
    if hosts := sorted(hosts_of_the_slow(list(map(Placed, context.hosts(launches), hits)))):
        change.environment_changes = {**change.environment_changes, HOSTS_KEY: [[], hosts]}
        change.is_host_proven = True


def slow_hosts_of(change: Change) -> list[str]:
    old, new = change.environment_changes.get(HOSTS_KEY, ([], []))
    return [*old, *new]


def _commits_around(
    step: ChangePoint, count: int, is_regression: bool
) -> tuple[Sequence[int], Sequence[int], Sequence[int]]:
    """The fast level, the slow one and what lies beyond that, each leading away from the step."""
    before, after = range(step.earliest - 1, step.start - 1, -1), range(step.latest, step.end)
    if is_regression:
        fast, slow, beyond = before, after, range(step.end, count)
    else:
        fast, slow, beyond = after, before, range(step.start - 1, -1, -1)
    return (
        fast[:NEIGHBOURS],
        [*slow[:NEIGHBOURS], *slow[NEIGHBOURS:][-NEIGHBOURS:]],
        beyond[:NEIGHBOURS],
    )
