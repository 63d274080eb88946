"""Steps between neighbouring commits that were measured in the same batch."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.series.histories import History, Rows
from pgaswatch_server.statistics.cuts import Cut
from pgaswatch_server.statistics.launches import Floats, Integers, logarithms
from pgaswatch_server.statistics.neighbours import (
    FEWEST_LAUNCHES,
    SIZES,
    evidence_needed,
    launch_differences,
    noise_tail,
    step_evidence,
)
from pgaswatch_server.statistics.noise import neighbour_deviation
from pgaswatch_server.statistics.steps import LARGE_CHANGE

# On each side of a step, the measured commits from which noise is learnt.
_REACH = 10
# So many commits also show how much builds differ, which no launch of one build does.
COMMITS_FOR_BUILD_NOISE = 10
DEVIATIONS_BETWEEN_BUILDS = 5.0


@dataclass(frozen=True)
class _Differences:
    """Between launches of one commit in one batch."""

    positions: Integers
    bins: Integers

    @classmethod
    def of(cls, rows: Rows) -> "_Differences":
        firsts, bins = launch_differences(logarithms(rows["estimate"]), _groups(rows))
        return cls(rows["position"][firsts], bins)

    def counts(self, first: int, last: int) -> Integers:
        is_inside = (first <= self.positions) & (self.positions <= last)
        return np.bincount(self.bins[is_inside], minlength=len(SIZES))


class BatchSteps:
    """Of one family, whose series all show how much a launch varies."""

    def __init__(self, family: Sequence[History], comparisons: int) -> None:
        """`comparisons` is the machine's series times its neighbours that share a batch."""
        self._family, self._comparisons = family, comparisons
        self._candidates: defaultdict[tuple[int, bool], list[tuple[Track, Cut]]] = defaultdict(list)
        self._related_counts: dict[tuple[int, int], Integers] = {}

    def examine(self, track: Track) -> None:
        if not track.rows["batch"].any():
            return
        medians, least = track.launches.medians, math.log1p(max(track.smallest, LARGE_CHANGE))
        for index in (np.flatnonzero(np.abs(np.diff(medians)) >= least) + 1).tolist():
            nearby = medians[max(index - 2 * _REACH, 0) : index + _REACH]
            sides = track.rows_in_shared_batches(index)
            if min(map(len, sides)) < FEWEST_LAUNCHES:
                continue
            values = logarithms(np.concatenate(sides)["estimate"])
            before, after = np.split(values, [len(sides[0])])
            size = float(np.median(after) - np.median(before))
            if abs(size) < max(least, _build_noise(nearby)):
                continue
            tail = self._tail(track, index)
            evidence = step_evidence(track.worse * before, track.worse * after, tail)
            step = Cut(index, index, index, index - 1, index + 1, size, evidence, sharpness=1.0)
            place = int(track.positions[index]), size * track.worse > 0
            self._candidates[place].append((track, step))

    def add_to_tracks(self) -> None:
        """The steps that are clear enough, once every track has been examined."""
        for alike in self._candidates.values():
            needed = evidence_needed([step.evidence for _, step in alike], self._comparisons)
            for track, step in alike:
                if step.evidence >= needed:
                    track.batch_steps[step.index] = step
                    # Otherwise the same move would be a drift too.
                    track.moves.creep = [
                        cut for cut in track.moves.creep if cut.index != step.index
                    ]

    def _tail(self, track: Track, index: int) -> Floats:
        nearby = track.positions[max(index - _REACH, 0) : index + _REACH]
        ends = int(nearby[0]), int(nearby[-1])
        if ends not in self._related_counts:
            self._related_counts[ends] = self._related.counts(*ends)
        rows = track.rows[np.isin(track.rows["position"], nearby)]
        repeats = int(np.count_nonzero(np.diff(_groups(rows)) == 0))
        return noise_tail(_Differences.of(rows).counts(*ends), self._related_counts[ends], repeats)

    @cached_property
    def _related(self) -> _Differences:
        each = [_Differences.of(history.timed_rows) for history in self._family]
        return _Differences(
            np.concatenate([own.positions for own in each]),
            np.concatenate([own.bins for own in each]),
        )


def _groups(rows: Rows) -> Integers:
    """A number for each stretch of launches of one commit in one batch."""
    places = rows[["position", "batch"]]
    return np.append(0, np.cumsum(places[1:] != places[:-1]))[: len(rows)]


def _build_noise(medians: Floats) -> float:
    if len(medians) < COMMITS_FOR_BUILD_NOISE:
        return 0.0
    return DEVIATIONS_BETWEEN_BUILDS * neighbour_deviation(medians)


def with_batch_steps(steps: Sequence[Cut], track: Track) -> list[Cut]:
    """The history's steps and the batches', oldest first. One that both show is there once."""
    merged = dict(track.batch_steps)
    for step in steps:
        same = _same_step(step, track)
        if same is None:
            merged.setdefault(step.index, step)
            continue
        merged[same.index] = replace(same, evidence=max(same.evidence, step.evidence))
        # Many commits give truer levels than two do, unless another step lies among them.
        among = [index for index in track.batch_steps if step.start < index < step.end]
        if among == [step.index] and step.index not in track.pooled:
            merged[same.index] = replace(merged[same.index], start=step.start, end=step.end)
    return [merged[index] for index in sorted(merged)]


def _same_step(step: Cut, track: Track) -> Cut | None:
    """At the same commit, or near one at which the series did not in fact move."""
    jump = track.launches.medians[step.index] - track.launches.medians[step.index - 1]
    places = [step.index]
    if jump * step.size < step.size**2 / 2:
        places += range(min(step.earliest, step.index - 2), max(step.latest, step.index + 2) + 1)
    found = (track.batch_steps[index] for index in places if index in track.batch_steps)
    return next((other for other in found if other.size * step.size > 0), None)
