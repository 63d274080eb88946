"""Puts back the frames that a sampled stack lacks because their functions ended in a tail call.

A thin wrapper leaves no frame until a commit adds work after its call. It would then seem to have
gained the whole cost of what it calls.
"""

from collections.abc import Callable, Sequence

from pgaswatch.batch.profiles.stacks import Frame

Stacks = Sequence[tuple[tuple[Frame, ...], float]]
_Call = tuple[tuple[str, ...], str]
"""The own functions on a stack, and the function of another library that the last one calls."""


def with_tail_calls(
    stacks: Stacks, other_build: Stacks, is_absent: Callable[[Frame], bool]
) -> Stacks:
    """Where only this build calls a library directly, and only the other through more frames.

    A profile can miss a cheap call by chance, so a function that this build lacks is never put in.
    """
    calls = _calls(stacks)
    others = {
        call: frames
        for call, frames in _calls(other_build).items()
        if not any(map(is_absent, frames))
    }
    missing: dict[_Call, tuple[Frame, ...]] = {}
    for callers, callee in calls.keys() - others.keys():
        longer = [
            others[call]
            for call in others.keys() - calls.keys()
            if call[1] == callee and call[0][: len(callers)] == callers
        ]
        if len(longer) == 1:
            missing[callers, callee] = longer[0][len(callers) :]
    restored = []
    for frames, cost in stacks:
        depth = _own_depth(frames)
        inserted = missing.get(_call_of(frames), ())
        restored.append(((*frames[:depth], *inserted, *frames[depth:]), cost))
    return restored


def _calls(stacks: Stacks) -> dict[_Call, tuple[Frame, ...]]:
    """Each with its callers' frames."""
    return {
        _call_of(frames): frames[: _own_depth(frames)]
        for frames, _ in stacks
        if _own_depth(frames) < len(frames)
    }


def _call_of(frames: Sequence[Frame]) -> _Call:
    depth = _own_depth(frames)
    names = [frame.function for frame in frames]
    return tuple(names[:depth]), names[depth] if depth < len(names) else ""


def _own_depth(frames: Sequence[Frame]) -> int:
    return max((depth for depth, frame in enumerate(frames, 1) if frame.is_own), default=0)
