"""Finds a step that many series share and none shows alone.

Their average is searched as one series, so noise that they have in common is not counted twice.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgaswatch.statistics.constants import (
    DEFAULT_THRESHOLD,
    OUTLIER,
    SAME_LEVEL,
    SHORTEST_LEVEL,
    SMALLEST_POOL,
)
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Floats, Integers, Launches
from pgaswatch.statistics.model.noise import neighbour_deviation


@dataclass(frozen=True)
class Member:
    """Its arrays have an entry for each launch, oldest commit first."""

    runs: Integers
    positions: Integers
    """The position of each launch's commit in the branch."""
    costs: Floats
    """Centred on their median, with outliers clipped."""
    weight: float

    @classmethod
    def of(cls, runs: Integers, positions: Integers, costs: Floats) -> "Member":
        # The floor keeps an exact count from outweighing every timing.
        deviation = max(neighbour_deviation(costs), DEFAULT_THRESHOLD / OUTLIER)
        clipped = np.clip(costs - np.median(costs), -OUTLIER * deviation, OUTLIER * deviation)
        return cls(runs, positions, clipped, deviation**-2)


def _average(members: Sequence[Member]) -> tuple[Integers, Launches]:
    """Averages run by run, so that a commit's runs still show how much a launch varies."""
    first = min(int(member.runs.min()) for member in members)
    runs = max(int(member.runs.max()) for member in members) - first + 1
    positions, counts, weights, sums = np.zeros((4, runs))
    for member in members:
        own = member.runs - first
        positions[own] = member.positions
        counts[own] += 1
        weights[own] += member.weight
        sums[own] += member.weight * member.costs

    by_commit: defaultdict[int, list[float]] = defaultdict(list)
    for run in np.flatnonzero(counts >= max(SMALLEST_POOL, len(members) / 2)):
        by_commit[int(positions[run])].append(sums[run] / weights[run])
    commits = sorted(by_commit)
    return np.array(commits, np.intp), Launches.of([by_commit[commit] for commit in commits])


def find_shared_steps(members: Sequence[Member]) -> Iterator[tuple[int, ChangePoint]]:
    """Yields each member that moved, and the step with the size and evidence of the whole pool."""
    shared, average = _average(members)
    for step in find_changes(average).steps:
        parts = [_part_in(step, shared, member) for member in members]
        moved = {
            number: part[0] for number, part in enumerate(parts) if part and part[1] >= SAME_LEVEL
        }
        # A few series with a large step of their own also move the average.
        if (
            np.median([part[1] for part in parts if part] or [0]) >= 1 / 2
            and len(moved) >= SMALLEST_POOL
        ):
            yield from moved.items()


def _part_in(
    step: ChangePoint, shared: Integers, member: Member
) -> tuple[ChangePoint, float] | None:
    """The step in the member's own indices, and the fraction of its size that the member shows."""
    places = [step.start, step.earliest - 1, step.index, step.latest, step.end - 1]
    commits, commit_of = np.unique(member.positions, return_inverse=True)
    start, good, index, bad, last = commits.searchsorted(shared[places]).tolist()
    end = min(last + 1, len(commits))
    if min(index - start, end - index) < SHORTEST_LEVEL:
        return None
    earliest, latest = min(good + 1, index), min(bad, end - 1)
    point = replace(step, index=index, earliest=earliest, latest=latest, start=start, end=end)
    before, after = np.split(member.costs, commit_of.searchsorted([start, index, end]))[1:3]
    return point, float((after.mean() - before.mean()) / step.size)
