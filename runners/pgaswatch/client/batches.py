"""Sends small runs together, since a request costs the server far more than a result does."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

MOST_RUNS = 2_000
# A larger request would keep the project's other uploads waiting.
MOST_BYTES = 2 * 2**20


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        if batch and (len(batch) == MOST_RUNS or size + size_of(item) > MOST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += size_of(item)
    if batch:
        yield batch
