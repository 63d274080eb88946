"""Finds a step that many series share and none shows alone.

Their average is searched as one series, so noise that they have in common is not counted twice.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH, Cut
from pgaswatch_server.statistics.launches import Floats, Integers, Launches
from pgaswatch_server.statistics.noise import neighbour_deviation
from pgaswatch_server.statistics.steps import find_moves

SMALLEST_POOL = 5


@dataclass(frozen=True)
class Member:
    """Its arrays have an entry for each launch, oldest commit first."""

    runs: Integers
    positions: Integers
    """Of the launch's commit in the branch."""
    badness: Floats
    """Logarithms about its own median, larger when worse, with outliers clipped."""
    weight: float

    @classmethod
    def of(cls, runs: Integers, positions: Integers, badness: Floats) -> "Member":
        # The floor keeps an exact count from outweighing every timing.
        deviation = max(neighbour_deviation(badness), 0.005)
        clipped = np.clip(badness - np.median(badness), -3 * deviation, 3 * deviation)
        return cls(runs, positions, clipped, deviation**-2)


def _average(members: Sequence[Member]) -> tuple[Integers, Launches]:
    """Run by run, so that a commit's runs still show how much a launch varies."""
    first = min(int(member.runs.min()) for member in members)
    runs = max(int(member.runs.max()) for member in members) - first + 1
    positions, counts, weights, sums = np.zeros((4, runs))
    for member in members:
        own = member.runs - first
        positions[own] = member.positions
        counts[own] += 1
        weights[own] += member.weight
        sums[own] += member.weight * member.badness

    by_commit: defaultdict[int, list[float]] = defaultdict(list)
    for run in np.flatnonzero(counts >= max(SMALLEST_POOL, len(members) / 2)):
        by_commit[int(positions[run])].append(math.exp(min(sums[run] / weights[run], 700)))
    commits = sorted(by_commit)
    return np.array(commits, np.intp), Launches.of([by_commit[commit] for commit in commits])


def find_shared_steps(members: Sequence[Member]) -> Iterator[tuple[int, Cut]]:
    """Each member that takes part, and the step with the size and evidence of the whole pool."""
    shared, average = _average(members)
    for step in find_moves(average).steps:
        shares = [_share_of(step, shared, member) for member in members]
        moved = {number: it[0] for number, it in enumerate(shares) if it and it[1] >= 0.25}
        # A few series with a large step of their own also move the average.
        if np.median([it[1] for it in shares if it] or [0]) >= 0.5 and len(moved) >= SMALLEST_POOL:
            yield from moved.items()


def _share_of(step: Cut, shared: Integers, member: Member) -> tuple[Cut, float] | None:
    """The step in the member's own indices, and how much of it the member shows."""
    places = [step.start, step.earliest - 1, step.index, step.latest, step.end - 1]
    commits, commit_of = np.unique(member.positions, return_inverse=True)
    start, good, index, bad, last = commits.searchsorted(shared[places]).tolist()
    end = min(last + 1, len(commits))
    if min(index - start, end - index) < SHORTEST_STRETCH:
        return None
    earliest, latest = min(good + 1, index), min(bad, end - 1)
    cut = replace(step, index=index, earliest=earliest, latest=latest, start=start, end=end)
    before, after = np.split(member.badness, commit_of.searchsorted([start, index, end]))[1:3]
    return cut, float((after.mean() - before.mean()) / step.size)
