"""Which functions a diff changed."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

import lizard

from pgaswatch.batch.profiles.stacks import Frame

_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".tcc")
# What m4 and configure take off a template's name.
_OF_TEMPLATES = ("4", ".m4", ".in", "4.in")
SOURCE_SUFFIXES = tuple(suffix + more for suffix in _COMPILED for more in ("", *_OF_TEMPLATES))

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class ChangedCode(NamedTuple):
    path: str
    first_line: int
    last_line: int
    function: str = ""
    """Without its scope. Empty for changed lines as such."""


def product_of(path: str) -> str:
    """The name of the file that the compiler reads: data.c, for data.c and for data.c4."""
    name = PurePosixPath(path).name
    bare = (name.removesuffix(suffix) for suffix in _OF_TEMPLATES)
    return next((each for each in bare if each.endswith(_COMPILED)), name)


def changed_code(path: str, source: str, diff: str, *, is_new: bool) -> Iterator[ChangedCode]:
    """On one side of a file's diff without context, whose text is `source`."""
    hunks = [hunk[2:] if is_new else hunk[:2] for hunk in _HUNK.findall(diff)]
    # A hunk with no line on this side lies between the line that it names and the next.
    spans = [
        (int(start) + 0.5,) * 2 if count == "0" else (int(start), int(start) + int(count or 1) - 1)
        for start, count in hunks
    ]
    yield from (ChangedCode(path, int(first), int(last)) for first, last in spans if first % 1 == 0)
    for function in lizard.analyze_file.analyze_source_code("source.cpp", source).function_list:
        if any(first <= function.end_line and function.start_line <= last for first, last in spans):
            name = unscoped(function.name)
            yield ChangedCode(path, function.start_line, function.end_line, name)


def with_callers(source: str, functions: Collection[str]) -> set[str]:
    """And those of the same file that call them, into which they may have been inlined."""
    lines = source.splitlines()
    return set(functions) | {
        unscoped(caller.name)
        for caller in lizard.analyze_file.analyze_source_code("source.cpp", source).function_list
        if not set(functions).isdisjoint(
            re.findall(r"\w+", "\n".join(lines[caller.start_line : caller.end_line]))
        )
    }


def change_in(frames: Iterable[Frame], changes: Sequence[ChangedCode]) -> ChangedCode | None:
    """By file name and line, since headers are installed elsewhere. Without those, by name."""
    for frame in frames:
        for change in changes:
            if frame.file and frame.line:
                name = PurePosixPath(frame.file).name
                if name == PurePosixPath(change.path).name:
                    if change.first_line <= frame.line <= change.last_line:
                        return change
                # A generated file's lines are not its template's, so any change there may be it.
                elif name == product_of(change.path):
                    return change
            elif change.function == unscoped(frame.function):
                return change
    return None


def is_only_on_other_side(
    frame: Frame, own: Sequence[ChangedCode], other: Sequence[ChangedCode]
) -> bool:
    """A function that the diff edits is among the changes of both sides."""
    name = unscoped(frame.function)
    here, there = (any(change.function == name for change in side) for side in (own, other))
    return there and not here


def with_source_names(frames: Sequence[Frame], changes: Sequence[ChangedCode]) -> list[Frame]:
    """addr2line calls a static function by its caller's name if it is inlined at its very start."""
    named = list(frames[:1])
    for caller, frame in pairwise(frames):
        is_misnamed = frame.function == caller.function and frame.line
        change = is_misnamed and change_in([frame], [each for each in changes if each.function])
        if change and change.function != unscoped(frame.function):
            frame = frame._replace(function=change.function)
        named.append(frame)
    return named


def unscoped(name: str) -> str:
    return name.rpartition("::")[2]
