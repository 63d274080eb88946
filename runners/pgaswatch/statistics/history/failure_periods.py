"""Periods of a history in which something that had worked did not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class FailurePeriod:
    last_good: int
    first_bad: int
    recovered: int | None


def find_failure_periods(works: Sequence[bool | None], shortest: int) -> Iterator[FailurePeriod]:
    """None entries are skipped. Something that never worked has no failure period."""
    decided = [index for index, verdict in enumerate(works) if verdict is not None]
    runs = [list(run) for _, run in groupby(decided, works.__getitem__)]
    for number, run in enumerate(runs):
        if number and not works[run[0]] and len(run) >= shortest:
            recovered = runs[number + 1][0] if number + 1 < len(runs) else None
            yield FailurePeriod(runs[number - 1][-1], run[0], recovered)
