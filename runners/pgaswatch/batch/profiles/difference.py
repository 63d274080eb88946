"""Joins two builds' profiles into one document, within its size limits."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby

from pgaswatch.batch.profiles.changed_code import (
    ChangedCode,
    change_in,
    is_only_on_other_side,
    with_source_names,
)
from pgaswatch.batch.profiles.stacks import BuildProfile, Frame
from pgaswatch.batch.profiles.tail_calls import Stacks, with_tail_calls
from pgaswatch.documents.profiles import (
    MAX_DEPTH,
    MAX_FRAMES,
    MAX_FUNCTIONS,
    MAX_STACKS,
    FunctionCost,
    Profile,
    Stack,
)

_ROOT = Frame("the benchmark's loop", is_own=True)
# These only pass a call on, from the harness to a variant's loop.
_PASSING_ON = ("pgaswatch::FunctionRef", "std::_Function_handler", "std::function", "std::__invoke")

_Lines = Mapping[Frame, float]
_Names = tuple[str, ...]


def difference(
    builds: Sequence[BuildProfile],
    changes: Sequence[Sequence[ChangedCode]],
    shown_path: Callable[[str], str],
) -> Profile:
    """`builds` and `changes` are each of the base, and then of the head."""
    sides: list[Stacks] = [
        [(_shown(with_source_names(frames, changed)), cost) for frames, cost in build.stacks]
        for build, changed in zip(builds, changes, strict=True)
    ]
    if builds[0].profiler == "perf":
        sides = [
            with_tail_calls(
                sides[own],
                sides[other],
                partial(is_only_on_other_side, own=changes[own], other=changes[other]),
            )
            for own, other in ((0, 1), (1, 0))
        ]
    base, head = map(_lines_by_function, sides)
    functions = [
        _function_cost(name, [base.get(name, {}), head.get(name, {})], changes, shown_path)
        for name in sorted(base.keys() | head.keys())
    ]
    functions.sort(key=lambda cost: -abs(cost.head - cost.base))
    for cost in functions[:MAX_FUNCTIONS]:
        if cost.head > cost.base and not cost.touched:
            cost.changed_caller = _changed_caller(cost.function, sides[1], changes[1])
    stacks = _within_limits(_joined_stacks(sides))
    frames = {name: None for names in stacks for name in names}
    index_of = {name: index for index, name in enumerate(frames)}
    return Profile(
        profiler=builds[0].profiler,
        unit="s" if builds[0].profiler == "perf" else "instructions",
        base=sum(cost.base for cost in functions),
        head=sum(cost.head for cost in functions),
        functions=sorted(functions[:MAX_FUNCTIONS], key=lambda cost: cost.base - cost.head),
        frames=list(frames),
        stacks=[
            Stack(frames=[index_of[name] for name in names], base=before, head=after)
            for names, (before, after) in stacks.items()
        ],
    )


def _shown(frames: Sequence[Frame]) -> tuple[Frame, ...]:
    return _ROOT, *(frame for frame in frames if not _only_passes_on(frame))


def _only_passes_on(frame: Frame) -> bool:
    is_suites_lambda = frame.function.startswith("lambda in ") and any(
        folder in (frame.file or "") for folder in ("/harness/", "/families/")
    )
    return is_suites_lambda or frame.function.startswith(_PASSING_ON)


def _lines_by_function(stacks: Stacks) -> dict[str, _Lines]:
    """Other libraries' work is charged to the caller: a new memset is not the C library's fault."""
    functions: defaultdict[str, dict[Frame, float]] = defaultdict(lambda: defaultdict(float))
    for frames, cost in stacks:
        charged = _own(frames)[-1]
        functions[charged.function][charged] += cost
    return dict(functions)


def _own(frames: Sequence[Frame]) -> list[Frame]:
    return [frame for frame in frames if frame.is_own]


def _changed_caller(function: str, stacks: Stacks, changes: Sequence[ChangedCode]) -> str | None:
    """On the function's costliest stack."""
    charged = (stack for stack in stacks if _own(stack[0])[-1].function == function)
    frames, _ = max(charged, key=lambda stack: stack[1])
    callers = reversed(_own(frames)[:-1])
    return next((frame.function for frame in callers if change_in([frame], changes)), None)


def _function_cost(
    name: str,
    sides: Sequence[_Lines],
    changes: Sequence[Sequence[ChangedCode]],
    shown_path: Callable[[str], str],
) -> FunctionCost:
    base, head = sides
    # A function that the head no longer runs is described as it was.
    lines, changed = (head, changes[1]) if head else (base, changes[0])
    costliest_first = sorted(lines, key=lambda frame: -lines[frame])
    file, line = costliest_first[0].file, costliest_first[0].line
    if change := change_in(costliest_first, changed):
        is_there = file and file.rpartition("/")[2] == change.path.rpartition("/")[2]
        file, line = change.path, line if is_there else change.first_line
    elif file:
        file = shown_path(file)
    return FunctionCost(
        function=name,
        base=sum(base.values()),
        head=sum(head.values()),
        touched=change is not None,
        file=file and file[-200:],
        line=line,
    )


def _joined_stacks(sides: Sequence[Stacks]) -> dict[_Names, list[float]]:
    stacks: defaultdict[_Names, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for side, sampled in enumerate(sides):
        for frames, cost in sampled:
            names = [name for name, _ in groupby(frame.function for frame in frames)]
            stacks[tuple(names[:MAX_DEPTH])][side] += cost
    return dict(stacks)


def _within_limits(stacks: dict[_Names, list[float]]) -> dict[_Names, list[float]]:
    """The cheapest stacks are added to their callers', so the totals stay right."""
    while len(stacks) > MAX_STACKS or len(set().union(*stacks)) > MAX_FRAMES:
        cheapest = sorted(
            (names for names in stacks if len(names) > 1), key=lambda names: max(stacks[names])
        )
        for names in cheapest[: len(cheapest) // 10 + 1]:
            caller = stacks.setdefault(names[:-1], [0.0, 0.0])
            for side, cost in enumerate(stacks.pop(names)):
                caller[side] += cost
    return stacks
