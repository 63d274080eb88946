"""Sizes the shared heap.

Only the program knows what it needs, and a login node may be unable to run it. So a launch begins
with a modest heap, and a variant that needs more says how much before it measures anything.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pgaswatch.documents.sizes import Size
from pgaswatch.system.runtimes.registry import RUNTIMES

_SMOKE_MEGABYTES = 32
_FIRST_MEGABYTES = 128


@dataclass(frozen=True)
class Heap:
    variable: str
    megabytes: int
    """For each rank."""

    @property
    def env(self) -> dict[str, str]:
        return {self.variable: f"{self.megabytes}M"}

    def grown_to(self, needs: Iterable[int]) -> "Heap | None":
        """None if no need exceeds this heap: the runtime then ignores the size."""
        most = max(needs, default=0)
        return Heap(self.variable, most) if most > self.megabytes else None


def first_heap(runtime: str, size: Size, chosen: Mapping[str, str]) -> Heap | None:
    """None when the runtime has no shared heap, or the `chosen` variables size it."""
    variables = RUNTIMES[runtime].heap_variables
    if not variables or any(name in chosen for name in variables):
        return None
    return Heap(variables[0], _SMOKE_MEGABYTES if size == "smoke" else _FIRST_MEGABYTES)
