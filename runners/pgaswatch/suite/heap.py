"""Sizes the shared heap.

Only the program knows what it needs, and a login node may be unable to run it. So a launch begins
with a modest heap, and a variant that needs more says how much before it measures anything.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pgaswatch.suite.runtimes import Runtime, Size

_SMOKE_MEGABYTES = 32
_FIRST_MEGABYTES = 128

# Names for one setting: whoever sets one of them has chosen it.
_VARIABLES: dict[Runtime, tuple[str, ...]] = {
    "upcxx": ("UPCXX_SHARED_HEAP_SIZE", "UPCXX_SEGMENT_MB"),
    "shmem": ("SHMEM_SYMMETRIC_SIZE", "SHMEM_SYMMETRIC_HEAP_SIZE", "SMA_SYMMETRIC_SIZE"),
    "mpi": (),
}


@dataclass(frozen=True)
class Heap:
    variable: str
    megabytes: int
    """For each rank."""

    @property
    def env(self) -> dict[str, str]:
        return {self.variable: f"{self.megabytes}M"}

    def grown_to(self, needs: Iterable[int]) -> "Heap | None":
        """None when they ask for no more: the runtime then withholds what it was told to give."""
        most = max(needs, default=0)
        return Heap(self.variable, most) if most > self.megabytes else None


def first_heap(runtime: Runtime, size: Size, chosen: Mapping[str, str]) -> Heap | None:
    """None when the runtime has no shared heap, or the `chosen` variables size it."""
    variables = _VARIABLES[runtime]
    if not variables or any(name in chosen for name in variables):
        return None
    return Heap(variables[0], _SMOKE_MEGABYTES if size == "smoke" else _FIRST_MEGABYTES)
