"""The profiles of two builds, as a runner sends them. Every cost is that of one operation."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import FailFast, Field, StrictBool, model_validator
from typing_extensions import Self

from pgaswatch.documents.runs import MAX_SAMPLE, Count, Document, Name, Tally

MAX_FUNCTIONS = 100
MAX_STACKS = 600
MAX_DEPTH = 48
MAX_FRAMES = 2_000
MAX_CHANGED_FILES = 200

Profiler = Literal["perf", "valgrind"]
Side = Literal["base", "head"]
Cost = Annotated[float, Field(allow_inf_nan=False, ge=0, le=MAX_SAMPLE)]

# A gain of the total below this share is within the profiler's noise.
_NOISE: dict[Profiler, float] = {"perf": 0.03, "valgrind": 0.005}
_LEADING_SHARE = 0.2
_MOST_LEADING = 2


class FunctionCost(Document):
    """Its own code, and its calls into libraries other than the runtime."""

    function: Name
    base: Cost
    head: Cost
    touched: StrictBool = Field(description="Whether the commits in question changed its lines.")
    file: Name | None = None
    line: Count | None = Field(default=None, description="Its costliest line, or else its first.")
    changed_caller: Name | None = Field(
        default=None, description="If it is not touched: the nearest of its callers that is."
    )

    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file or ""


class Stack(Document):
    frames: Annotated[list[Annotated[int, Field(ge=0)]], FailFast()] = Field(
        max_length=MAX_DEPTH, description="Indices into the profile's `frames`, outermost first."
    )
    base: Cost
    head: Cost


class Profile(Document):
    profiler: Profiler
    unit: Literal["s", "instructions"] = Field(description="Of CPU time, or of instructions.")
    base: Cost
    head: Cost
    functions: Annotated[list[FunctionCost], FailFast()] = Field(
        max_length=MAX_FUNCTIONS, description="The largest gain first."
    )
    frames: Annotated[list[Name], FailFast()] = Field(max_length=MAX_FRAMES)
    stacks: Annotated[list[Stack], FailFast()] = Field(max_length=MAX_STACKS)

    @model_validator(mode="after")
    def _frames_exist(self) -> Self:
        if any(index >= len(self.frames) for stack in self.stacks for index in stack.frames):
            raise ValueError("a stack refers to a frame that is not in `frames`")
        return self

    def leading(self) -> list[FunctionCost]:
        """The few functions that hold the slowdown. None if the profile does not show one."""
        if self.head <= self.base * (1 + _NOISE[self.profiler]):
            return []
        gained = [cost for cost in self.functions if cost.head > cost.base]
        least = _LEADING_SHARE * sum(cost.head - cost.base for cost in gained)
        runners_up = [cost for cost in gained[1:_MOST_LEADING] if cost.head - cost.base >= least]
        return gained[:1] + runners_up

    def folded(self, side: Side) -> Iterator[str]:
        """Lines for flame graph viewers, in picoseconds or thousandths of an instruction."""
        scale = 1e12 if self.unit == "s" else 1e3
        names = [" ".join(frame.replace(";", ":").split()) for frame in self.frames]
        for stack in self.stacks:
            if weight := round(getattr(stack, side) * scale):
                yield f"{';'.join(names[index] for index in stack.frames)} {weight}\n"


class ChangedFile(Document):
    path: Name
    added: Tally
    removed: Tally


def describe_leading(functions: Sequence[FunctionCost]) -> str:
    """A clause, such as "the cost grew most in put (put.c:15, changed)"."""
    named = []
    for cost in functions:
        how = f"called from the changed {cost.changed_caller}" if cost.changed_caller else ""
        notes = ", ".join(filter(None, [cost.place(), "changed" if cost.touched else how]))
        named.append(f"{cost.function} ({notes})" if notes else cost.function)
    return f"the cost grew most in {' and '.join(named)}"
