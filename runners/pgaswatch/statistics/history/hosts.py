"""Whether a step between fast and slow launches goes with a host, and so not with a commit."""

from collections.abc import Sequence
from typing import NamedTuple

from pgaswatch.statistics.constants import SHORTEST_LEVEL


class Placed(NamedTuple):
    """A launch, with its hosts."""

    hosts: frozenset[str]
    is_slow: bool
    """Nearer to the step's slow level than to its fast one."""


def slow_hosts(fast_side: Sequence[Placed], onwards: Sequence[Placed], slow_count: int) -> set[str]:
    """The hosts that every slow launch had, and that the fast launches beside them did not.

    Both lists start at the step. The first `slow_count` of `onwards` lie on its slow level, and the
    others beyond the next step.
    """
    slow_side = onwards[:slow_count]
    if not fast_side or not slow_side or not all(each.hosts for each in (*fast_side, *onwards)):
        return set()
    # By side alone, which also works for a step that is smaller than the noise of a launch.
    if shared := _in_all(slow_side) - _in_any(fast_side):
        return shared - _in_any([each for each in onwards[slow_count:] if not each.is_slow])
    # A host that had been well may turn slow. That takes launches that are fast without it.
    return hosts_of_the_slow(onwards, 1) - fast_side[0].hosts


def hosts_of_the_slow(launches: Sequence[Placed], fewest: int = SHORTEST_LEVEL) -> set[str]:
    """Those that every slow launch had, and no other launch."""
    slow = [each for each in launches if each.is_slow]
    fast = [each for each in launches if not each.is_slow]
    if len(slow) < fewest or len(fast) < SHORTEST_LEVEL or not all(each.hosts for each in fast):
        return set()
    return _in_all(slow) - _in_any(fast)


def _in_all(launches: Sequence[Placed]) -> set[str]:
    return set(frozenset.intersection(*(launch.hosts for launch in launches)))


def _in_any(launches: Sequence[Placed]) -> set[str]:
    return {host for launch in launches for host in launch.hosts}
