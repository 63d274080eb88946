"""Finds the change points in up to a few hundred commits, with the evidence for each."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pgaswatch.statistics.constants import CONFIDENCE, MOST_LOG_RATIO, SHORTEST_LEVEL, SLACK
from pgaswatch.statistics.model.launches import Floats, Launches
from pgaswatch.statistics.model.noise import (
    TICKS_PER_DEVIATION,
    Noise,
    far_tail,
    neighbour_deviation,
)
from pgaswatch.statistics.model.odds import CostFit, Fit
from pgaswatch.statistics.model.segmentation import best_change_points, distinct, running_totals


@dataclass(frozen=True)
class ChangePoint:
    index: int
    """The first commit after the change."""
    earliest: int
    latest: int
    """Noise allows `index` to be anything from `earliest` to `latest`."""
    start: int
    end: int
    """The segment before it begins at `start`, and the one after it ends before `end`."""
    size: float
    """The new level minus the old one."""
    evidence: float
    """The log odds that the change is real."""
    location_probability: float = 1.0
    """That it is real and within two commits of `index`."""

    def shifted(self, by: int, **changes: Any) -> "ChangePoint":
        places = ("index", "earliest", "latest", "start", "end")
        return replace(self, **{place: getattr(self, place) + by for place in places}, **changes)


def cost_change_points(launches: Launches) -> list[ChangePoint]:
    """The noise is learnt around the levels, and so again whenever a change point is dropped."""

    def fitted(places: list[int]) -> Fit:
        return CostFit.of(launches, Noise.around(launches, places))

    return find_change_points(fitted(_first_guess(launches)), fitted)


def find_change_points(
    fit: Fit, refitted: Callable[[list[int]], Fit] | None = None
) -> list[ChangePoint]:
    places = _partition(fit.totals, MOST_LOG_RATIO)
    while places:
        points = _assessed(fit, places)
        odds = [math.inf, *(point.evidence for point in points), math.inf]
        # Each was scored given its neighbours, so of two that are weak only the weaker goes.
        places = [
            point.index
            for point, before, after in zip(points, odds, odds[2:], strict=False)
            if point.evidence > min(0, before, after)
        ]
        if len(places) == len(points):
            return points
        if places and refitted:
            fit = refitted(places)
    return []


def plausible_range(log_likelihoods: Floats, best: int) -> tuple[int, int]:
    """The first and the last of the likeliest places that together hold 95% of the posterior."""
    chances = np.exp(log_likelihoods - log_likelihoods.max())
    likeliest = np.argsort(-chances)
    held = chances[likeliest].cumsum()
    plausible = likeliest[: held.searchsorted(CONFIDENCE * held[-1]) + 1]
    return min(int(plausible.min()), best), max(int(plausible.max()), best)


def _first_guess(launches: Launches) -> list[int]:
    """Before the noise is known: squared loss, in which two outliers cannot pay for a step."""
    ticks = np.rint(launches.medians * (2 / neighbour_deviation(launches.medians))).astype(np.intp)
    residuals = (ticks[:, None] - distinct(ticks)) * (TICKS_PER_DEVIATION // 2)
    squares = (residuals / TICKS_PER_DEVIATION) ** 2
    fit = (far_tail(residuals) - np.minimum(squares, MOST_LOG_RATIO)) / 2
    return _partition(running_totals(fit), MOST_LOG_RATIO)


def _partition(totals: Floats, penalty: float) -> list[int]:
    kept = [0]
    for place in best_change_points(totals, penalty):
        if min(place - kept[-1], len(totals) - 1 - place) >= SHORTEST_LEVEL:
            kept.append(place)
    return kept[1:]


def _assessed(fit: Fit, places: list[int]) -> list[ChangePoint]:
    edges, placed = [0, *places, len(fit)], []
    for at in range(1, len(edges) - 1):
        placed.append(_placed(fit, *edges[at - 1 : at + 2]))
        edges[at] = placed[-1].index
    return [
        replace(
            point,
            end=end,
            latest=min(point.latest, end - 1),
            size=fit.level(point.index, end) - fit.level(point.start, point.index),
        )
        for point, end in zip(placed, edges[2:], strict=True)
    ]


def _placed(fit: Fit, start: int, guess: int, end: int) -> ChangePoint:
    log_odds = fit.log_odds(start, end)
    evidence = float(np.logaddexp.reduce(log_odds))
    where = fit.placement(log_odds, start, guess, end)
    chances = np.exp(where - where.max())
    lasting = chances[SHORTEST_LEVEL - 1 : 1 - SHORTEST_LEVEL] / chances.sum()
    nearby = np.convolve(lasting, np.ones(2 * SLACK + 1))[SLACK:-SLACK]
    chosen = int((nearby + lasting / (2 * SLACK)).argmax())
    index, lasts = start + SHORTEST_LEVEL + chosen, float(lasting.sum())
    earliest, latest = plausible_range(where, index - start - 1)
    return ChangePoint(
        index=index,
        earliest=start + 1 + earliest,
        latest=start + 1 + latest,
        start=start,
        end=end,
        size=0.0,
        evidence=evidence + math.log(lasts) if lasts > 1 / 2 else -math.inf,
        location_probability=float(nearby[chosen]) / (1 + math.exp(min(-evidence, 700))),
    )
