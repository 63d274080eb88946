"""Steps between neighbouring commits that were measured in the same batch."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pgaswatch.statistics.history.change_points import ChangePoint
from pgaswatch.statistics.history.launches import Floats, Integers, logarithms
from pgaswatch.statistics.history.neighbours import (
    FEWEST_LAUNCHES,
    SIZES,
    evidence_needed,
    launch_differences,
    noise_tail,
    step_evidence,
)
from pgaswatch.statistics.history.noise import neighbour_deviation
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.results.series.histories import History, Rows

# The noise is estimated from this many measured commits on each side of a step.
_REACH = 10
# With this many commits, the variation between builds can be estimated too.
COMMITS_FOR_BUILD_NOISE = 10
DEVIATIONS_BETWEEN_BUILDS = 5.0


@dataclass(frozen=True)
class _Differences:
    """Differences between launches of one commit in one batch."""

    positions: Integers
    bins: Integers

    @classmethod
    def of(cls, rows: Rows) -> "_Differences":
        firsts, bins = launch_differences(logarithms(rows["estimate"]), _launch_sets(rows))
        return cls(rows["position"][firsts], bins)

    def counts(self, first: int, last: int) -> Integers:
        is_inside = (first <= self.positions) & (self.positions <= last)
        return np.bincount(self.bins[is_inside], minlength=len(SIZES))


class BatchSteps:
    """Finds such steps in one series group, and estimates launch noise from all its series."""

    def __init__(self, group: Sequence[History], comparisons: int) -> None:
        """`comparisons` is the machine's series count times its commit pairs in a batch."""
        self._group, self._comparisons = group, comparisons
        self._candidates: defaultdict[tuple[int, bool], list[tuple[SeriesState, ChangePoint]]] = (
            defaultdict(list)
        )
        self._related_counts: dict[tuple[int, int], Integers] = {}

    def examine(self, state: SeriesState) -> None:
        if not state.rows["batch"].any():
            return
        medians, least = state.launches.medians, math.log1p(max(state.smallest, NOTABLE_CHANGE))
        for index in (np.flatnonzero(np.abs(np.diff(medians)) >= least) + 1).tolist():
            if _is_switch(state, index):
                continue
            nearby = medians[max(index - 2 * _REACH, 0) : index + _REACH]
            sides = state.rows_in_shared_batches(index)
            if min(map(len, sides)) < FEWEST_LAUNCHES:
                continue
            values = logarithms(np.concatenate(sides)["estimate"])
            before, after = np.split(values, [len(sides[0])])
            size = float(np.median(after) - np.median(before))
            if abs(size) < max(least, _build_noise(nearby)):
                continue
            tail = self._tail(state, index)
            evidence = step_evidence(state.worse * before, state.worse * after, tail)
            step = ChangePoint(
                index, index, index, index - 1, index + 1, size, evidence, location_probability=1.0
            )
            place = int(state.positions[index]), size * state.worse > 0
            self._candidates[place].append((state, step))

    def add_to_states(self) -> None:
        """Keeps the significant steps. Call it after every series has been examined."""
        for alike in self._candidates.values():
            needed = evidence_needed([step.evidence for _, step in alike], self._comparisons)
            for state, step in alike:
                if step.evidence >= needed:
                    state.batch_steps[step.index] = step
                    # Otherwise the same change would also count as drift.
                    state.detected.drift = [
                        point for point in state.detected.drift if point.index != step.index
                    ]

    def _tail(self, state: SeriesState, index: int) -> Floats:
        nearby = state.positions[max(index - _REACH, 0) : index + _REACH]
        ends = int(nearby[0]), int(nearby[-1])
        if ends not in self._related_counts:
            self._related_counts[ends] = self._related.counts(*ends)
        rows = state.rows[np.isin(state.rows["position"], nearby)]
        repeats = int(np.count_nonzero(np.diff(_launch_sets(rows)) == 0))
        return noise_tail(_Differences.of(rows).counts(*ends), self._related_counts[ends], repeats)

    @cached_property
    def _related(self) -> _Differences:
        each = [_Differences.of(history.timed_rows) for history in self._group]
        return _Differences(
            np.concatenate([own.positions for own in each]),
            np.concatenate([own.bins for own in each]),
        )


def _is_switch(state: SeriesState, index: int) -> bool:
    """A mode can belong to the build, as code alignment does, and then shows within a batch too."""
    jump = state.launches.medians[index] - state.launches.medians[index - 1]
    return bool(abs(jump - state.detected.switches[index]) < abs(jump) / 3)


def _launch_sets(rows: Rows) -> Integers:
    """Numbers the launches so that those of one commit and batch share a number."""
    places = rows[["position", "batch"]]
    return np.append(0, np.cumsum(places[1:] != places[:-1]))[: len(rows)]


def _build_noise(medians: Floats) -> float:
    if len(medians) < COMMITS_FOR_BUILD_NOISE:
        return 0.0
    return DEVIATIONS_BETWEEN_BUILDS * neighbour_deviation(medians)


def with_batch_steps(steps: Sequence[ChangePoint], state: SeriesState) -> list[ChangePoint]:
    """Merges the steps from the history and from batches, oldest first, without duplicates."""
    merged = dict(state.batch_steps)
    for step in steps:
        same = _same_step(step, state)
        if same is None:
            merged.setdefault(step.index, step)
            continue
        merged[same.index] = replace(same, evidence=max(same.evidence, step.evidence))
        # Many commits give better medians than two, unless another step lies among them.
        among = [index for index in state.batch_steps if step.start < index < step.end]
        if among == [step.index] and step.index not in state.pooled:
            merged[same.index] = replace(merged[same.index], start=step.start, end=step.end)
    return [merged[index] for index in sorted(merged)]


def _same_step(step: ChangePoint, state: SeriesState) -> ChangePoint | None:
    """The batch step at the same commit, or a nearby one if the series did not move at `step`."""
    jump = state.launches.medians[step.index] - state.launches.medians[step.index - 1]
    places = [step.index]
    if jump * step.size < step.size**2 / 2:
        places += range(min(step.earliest, step.index - 2), max(step.latest, step.index + 2) + 1)
    found = (state.batch_steps[index] for index in places if index in state.batch_steps)
    return next((other for other in found if other.size * step.size > 0), None)
