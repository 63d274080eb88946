"""Sends small runs together, since a request costs the server far more than a result does."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

MOST_RUNS = 2_000
# A larger request would keep the project's other uploads waiting.
MOST_BYTES = 2 * 2**20


def has_room(runs: int, size: int, next_size: int) -> bool:
    """Whether a batch of so many runs and bytes takes one more. An empty one takes any."""
    return runs == 0 or (runs < MOST_RUNS and size + next_size <= MOST_BYTES)


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        if not has_room(len(batch), size, own := size_of(item)):
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += own
    if batch:
        yield batch
