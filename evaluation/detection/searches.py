"""Plain searches of the raw values, against which the alerts are judged."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from evaluation.detection.tracks import Floats, Measured, SeriesKey, Track

_BEFORE, _LASTING = 5, 8
_STEADY = math.log(1.1)


@dataclass(frozen=True)
class Move:
    """It came with a commit after the position `good`, and up to `bad`."""

    series: SeriesKey
    good: int
    bad: int
    size: float
    reach: tuple[int, int]
    """One measured commit more on each side, since a move can come in two stages."""


def seen_change(track: Track, good: int, bad: int) -> float:
    """The log change between the medians of up to eight commits on each side.

    They are on the bad commit's kind of node, unless that kind is new there.
    """
    first_after = min(int(np.searchsorted(track.positions, bad)), len(track.logs) - 1)
    same = track.on(track.kinds[first_after])
    track = same if same.positions[0] <= good else track
    before = track.logs[track.positions <= good][-_LASTING:]
    after = track.logs[track.positions >= bad][:_LASTING]
    return float(np.median(after) - np.median(before)) if len(before) and len(after) else 0.0


def doublings(measured: Measured) -> list[list[Move]]:
    """Lasting moves of 2× or more, to a level that the series never came within 25% of."""
    moves: list[Move] = []
    for key, whole in measured.tracks.items():
        own: list[Move] = []
        for track in whole.by_kind():
            for at, move in _rises(key, track, math.log(2)):
                held = np.median(sliding_window_view(track.logs[:at], 3), axis=1)
                level = np.median(track.logs[at : at + _LASTING])
                is_counted = any(move.good < other.bad and other.good < move.bad for other in own)
                if np.abs(held - level).min() > math.log(1.25) and not is_counted:
                    own.append(move)
        moves += own
    return _by_commit(moves)


def shared_rises(measured: Measured) -> list[list[Move]]:
    """Lasting moves of 25% in five or more series, between five steady commits on each side.

    Steady values lie within 10% of each other, or within a quarter of the move.
    """
    moves = [
        move
        for key, whole in measured.tracks.items()
        for track in whole.by_kind()
        for at, move in _rises(key, track, math.log(1.25))
        if max(np.ptp(track.logs[at - _BEFORE : at]), np.ptp(track.logs[at : at + _BEFORE]))
        <= max(_STEADY, move.size / 4)
    ]
    return [group for group in _by_commit(moves) if len(group) >= 5]


def _rises(key: SeriesKey, track: Track, least: float) -> Iterator[tuple[int, Move]]:
    """The commit before lies nearer to the old median, and the next eight nearer to the new."""
    if len(track.logs) < _BEFORE + _LASTING:
        return
    windows: Floats = sliding_window_view(track.logs, _BEFORE + _LASTING)
    before, after = windows[:, :_BEFORE], windows[:, _BEFORE:]
    old, new = np.median(before, axis=1), np.median(after, axis=1)
    middle = (old + new) / 2
    rose = (new - old >= least) & (before[:, -1] < middle) & (after.min(axis=1) > middle)
    for start in np.flatnonzero(rose).tolist():
        at = start + _BEFORE
        first, good, bad, last = track.positions[at - 2 : at + 2].tolist()
        yield at, Move(key, good, bad, float(new[start] - old[start]), (first, last))


def _by_commit(moves: list[Move]) -> list[list[Move]]:
    groups = defaultdict(list)
    for move in moves:
        groups[move.bad, move.series[0]].append(move)
    return [groups[key] for key in sorted(groups)]
