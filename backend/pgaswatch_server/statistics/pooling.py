"""Finds a step that many series share and none shows alone.

Their average is searched as one series, so noise that they have in common is not counted twice.
"""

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
    positions: Integers
    """Of its commits in the branch."""
    badness: Floats
    """Logarithms about its own median, larger when worse, with outliers clipped."""
    weight: float

    @classmethod
    def of(cls, positions: Sequence[int], badness: Floats) -> "Member":
        # The floor keeps an exact count from outweighing every timing.
        deviation = max(neighbour_deviation(badness), 0.005)
        clipped = np.clip(badness - np.median(badness), -3 * deviation, 3 * deviation)
        return cls(np.array(positions), clipped, deviation**-2)


def find_shared_steps(members: Sequence[Member]) -> Iterator[tuple[int, Cut]]:
    """Each member that takes part, and the step with the size and evidence of the whole pool."""
    positions = np.concatenate([member.positions for member in members])
    weights = np.concatenate([np.full(len(it.positions), it.weight) for it in members])
    badness = np.concatenate([member.badness for member in members])
    shared = np.flatnonzero(np.bincount(positions) >= max(SMALLEST_POOL, len(members) / 2))
    totals = np.bincount(positions, weights * badness)[shared]
    average = totals / np.bincount(positions, weights)[shared]

    for step in find_moves(Launches.single(average)).steps:
        shares = [_share_of(step, shared, member) for member in members]
        moved = {number: it[0] for number, it in enumerate(shares) if it and it[1] >= 0.25}
        # A few series with a large step of their own also move the average.
        if np.median([it[1] for it in shares if it] or [0]) >= 0.5 and len(moved) >= SMALLEST_POOL:
            yield from moved.items()


def _share_of(step: Cut, shared: Integers, member: Member) -> tuple[Cut, float] | None:
    """The step in the member's own indices, and how much of it the member shows."""
    places = [step.start, step.earliest - 1, step.index, step.latest, step.end - 1]
    start, good, index, bad, last = member.positions.searchsorted(shared[places]).tolist()
    end = min(last + 1, len(member.positions))
    if min(index - start, end - index) < SHORTEST_STRETCH:
        return None
    earliest, latest = min(good + 1, index), min(bad, end - 1)
    cut = replace(step, index=index, earliest=earliest, latest=latest, start=start, end=end)
    moved = member.badness[index:end].mean() - member.badness[start:index].mean()
    return cut, float(moved / step.size)
