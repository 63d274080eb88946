"""Call stacks, before and after their addresses are given names."""

from typing import NamedTuple

from pydantic import BaseModel

from pgaswatch.documents.profiles import Profiler

TIMED_REGION = "pgaswatch_timed_region"
"""The harness calls a benchmark's timed work through this function."""


class Address(NamedTuple):
    binary: str
    address: int
    symbol: str
    """As the profiler gave it, still mangled. Empty if it knew none."""


AddressStack = tuple[Address, ...]
"""Outermost first, from just inside the timed region."""


class Frame(NamedTuple):
    function: str
    is_own: bool
    """Of the runtime or the benchmark, and not of a library that they call."""
    file: str | None = None
    line: int | None = None


class BuildProfile(BaseModel):
    """One build's stacks, each with its cost for one operation."""

    profiler: Profiler
    stacks: list[tuple[tuple[Frame, ...], float]]
