"""Which commits to measure first, when the budget does not cover all."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, pairwise, zip_longest


def most_useful_first(line: Sequence[str], measured: Collection[str]) -> Iterator[str]:
    """Of commits listed oldest first: the newest, the oldest, then the middle of the widest gap."""
    if not line:
        return
    ends = dict.fromkeys([len(line) - 1, 0])
    yield from (line[end] for end in ends if line[end] not in measured)

    known = sorted({*ends, *(index for index, commit in enumerate(line) if commit in measured)})
    gaps: list[tuple[int, int]] = []
    for old, new in pairwise(known):
        heappush(gaps, (old - new, -new))
    while gaps:
        width, new = (-negated for negated in heappop(gaps))
        if width > 1:
            old = new - width
            middle = new - width // 2
            yield line[middle]
            heappush(gaps, (old - middle, -middle))
            heappush(gaps, (middle - new, -new))


def across_branches(lines: Sequence[Sequence[str]], measured: Collection[str]) -> list[str]:
    """The branches take turns."""
    turns = zip_longest(*(most_useful_first(line, measured) for line in lines))
    return list(dict.fromkeys(filter(None, chain.from_iterable(turns))))
