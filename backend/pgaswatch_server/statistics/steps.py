"""Finds the lasting steps in one series. docs/detection.md gives the method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from pgaswatch_server.statistics.noise import Launches, Noise, neighbour_deviation
from pgaswatch_server.statistics.segmentation import Floats, cheapest_cuts

# Commits that a level must last: one or two bad nights are not a step.
SHORTEST_STRETCH = 3
SMALLEST_STEP = math.log(1.015)
# The chance, at most, that a series with no step shows one.
SIGNIFICANCE = 0.03
# Places whose log-likelihood is within this of the best one's are not ruled out.
_DOUBT = 5.0


@dataclass(frozen=True)
class Step:
    index: int
    """Of the first commit after the step."""
    earliest: int
    latest: int
    """Noise allows `index` to be anything from `earliest` to `latest`."""
    start: int
    end: int
    """The level `before` holds from `start`, and `after` up to but not including `end`."""
    before: float
    after: float
    p_value: float


def find_steps(history: Sequence[Sequence[float]]) -> list[Step]:
    """`history` has an entry for each commit, oldest first: the values of its launches."""
    if len(history) < 2 * SHORTEST_STRETCH:
        return []
    launches = Launches.of(history)
    values = launches.commit_medians
    if np.ptp(values) < SMALLEST_STEP:
        return []

    cuts = _without_short_stretches(values, cheapest_cuts(values, neighbour_deviation(values)))
    while cuts:
        noise = Noise.around(launches, cuts)
        cuts = _relocated(values, cuts, noise.deviation)
        p_values = [_p_value(values, noise, *span) for span in _spans(cuts, len(values))]
        if max(p_values) <= SIGNIFICANCE:
            return [
                _step(history, values, noise, span, p_value)
                for span, p_value in zip(_spans(cuts, len(values)), p_values, strict=True)
            ]
        cuts = _without_weakest(cuts, p_values)
    return []


def _spans(cuts: list[int], length: int) -> list[tuple[int, int, int]]:
    """Each cut, between the start of the stretch before it and the end of the one after."""
    edges = [0, *cuts, length]
    return list(zip(edges, edges[1:], edges[2:], strict=False))


def _without_short_stretches(values: Floats, cuts: list[int]) -> list[int]:
    """Joins each short stretch to a neighbour; relocation then settles which side it is on."""
    kept = [0]
    for cut in cuts:
        if cut - kept[-1] >= SHORTEST_STRETCH and len(values) - cut >= SHORTEST_STRETCH:
            kept.append(cut)
    return kept[1:]


def _without_weakest(cuts: list[int], p_values: list[float]) -> list[int]:
    """Drops each insignificant cut that is weaker than its neighbours, which may then recover."""
    padded = [0.0, *p_values, 0.0]
    return [
        cut
        for cut, left, own, right in zip(cuts, padded, p_values, padded[2:], strict=False)
        if own <= SIGNIFICANCE or own < left or own <= right
    ]


def _misfit_by_place(values: Floats, deviation: float, start: int, cut: int, end: int) -> Floats:
    """Minus the log-likelihood of the step at start, start + 1, … end, under Student's t noise."""
    levels = [median(values[first:last].tolist()) for first, last in pairwise((start, cut, end))]
    before, after = (
        2.5 * np.log1p(((values[start:end] - level) / deviation) ** 2 / 4) for level in levels
    )
    return np.concatenate(([0.0], np.cumsum(before - after)))


def _relocated(values: Floats, cuts: list[int], deviation: float) -> list[int]:
    edges = [0, *cuts, len(values)]
    for at in range(1, len(edges) - 1):
        misfit = _misfit_by_place(values, deviation, *edges[at - 1 : at + 2])
        allowed = misfit[SHORTEST_STRETCH:-SHORTEST_STRETCH]
        edges[at] = edges[at - 1] + SHORTEST_STRETCH + int(allowed.argmin())
    return edges[1:-1]


def _p_value(values: Floats, noise: Noise, start: int, cut: int, end: int) -> float:
    size = median(values[cut:end].tolist()) - median(values[start:cut].tolist())
    misfit = _misfit_by_place(values, noise.deviation, start, cut, end)
    # A step that fits best within two commits of either end has not lasted yet.
    lasts = SHORTEST_STRETCH <= misfit.argmin() <= end - start - SHORTEST_STRETCH
    if abs(size) < SMALLEST_STEP or not lasts:
        return 1.0
    places_tried = len(values) - 2 * SHORTEST_STRETCH + 1
    return min(1.0, places_tried * noise.p_value_of_difference(start, cut, end))


def _step(
    history: Sequence[Sequence[float]],
    values: Floats,
    noise: Noise,
    span: tuple[int, int, int],
    p_value: float,
) -> Step:
    start, cut, end = span
    misfit = _misfit_by_place(values, noise.deviation, *span)[1:-1]
    plausible = start + 1 + np.flatnonzero(misfit <= misfit.min() + _DOUBT)
    before, after = (median(map(median, history[a:b])) for a, b in pairwise(span))
    return Step(cut, int(plausible[0]), int(plausible[-1]), start, end, before, after, p_value)
