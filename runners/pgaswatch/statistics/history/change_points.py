"""Finds the change points in up to a few hundred commits, with the evidence for each."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from pgaswatch.statistics.history.launches import Launches
from pgaswatch.statistics.history.noise import neighbour_deviation
from pgaswatch.statistics.history.odds import MeanFit
from pgaswatch.statistics.history.segmentation import best_change_points, distinct, running_totals

# The shortest segment, in commits. One or two slow nights are not a step.
MIN_SEGMENT_LENGTH = 3
# A shorter segment may be a temporary slowdown of the machine, and needs more evidence.
_STABLE_SEGMENT_LENGTH = 8
# A position is plausible if its log odds are within this margin of the best one's.
_PLAUSIBLE_LOG_ODDS = 4.0
_LARGE_DEVIATIONS = 7.0
# A commit within a third of the step from one mean is clearly nearer to that one.
_CLEARLY_NEARER = 1 / 3
_NEARBY = np.ones(5)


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
    """The logarithm of the ratio of the new segment's median to the old one's."""
    evidence: float
    """The log odds that the change is real."""
    location_probability: float
    """The probability that it is real and within two commits of `index`."""

    def shifted(self, by: int) -> "ChangePoint":
        places = ("index", "earliest", "latest", "start", "end")
        return replace(self, **{place: getattr(self, place) + by for place in places})


def find_change_points(launches: Launches) -> list[ChangePoint]:
    fit = MeanFit.of(launches, _first_guess(launches))
    places = _spaced(best_change_points(fit.totals, 6.5), len(launches))
    while places:
        points = _assessed(launches, fit, places)
        weakest = min(points, key=lambda point: point.evidence)
        if weakest.evidence > 0:
            return _placed_by_nearness(points, launches, fit.noise.deviation)
        places = [point.index for point in points if point is not weakest]
        if places:
            fit = MeanFit.of(launches, places)
    return []


def _placed_by_nearness(
    points: list[ChangePoint], launches: Launches, deviation: float
) -> list[ChangePoint]:
    """Beside a large step, a commit between the two means is an outlier under either.

    The likelihood cannot place it, so it goes with the mean that it is clearly nearer to.
    """
    points = list(points)
    for at in range(len(points)):
        point = points[at]
        if point.earliest == point.latest or abs(point.size) < _LARGE_DEVIATIONS * deviation:
            continue
        points[at] = point = _nearest_placement(point, launches)
        if at:
            previous = points[at - 1]
            latest = min(previous.latest, point.index - 1)
            points[at - 1] = replace(previous, end=point.index, latest=latest)
        if at + 1 < len(points):
            following = points[at + 1]
            earliest = max(following.earliest, point.index + 1)
            points[at + 1] = replace(following, start=point.index, earliest=earliest)
    return points


def _nearest_placement(point: ChangePoint, launches: Launches) -> ChangePoint:
    old = launches.segment_median(point.start, point.index)
    shares = (launches.medians[point.earliest : point.latest] - old) / point.size
    # A commit far beyond either mean is a slow night, which favours neither.
    favours_new = np.where(np.abs(shares - 0.5) < 1, np.clip(2 * shares - 1, -1, 1), 0)
    support = -np.append(0, favours_new.cumsum())
    places = point.earliest + np.arange(len(support))
    is_allowed = np.minimum(places - point.start, point.end - places) >= MIN_SEGMENT_LENGTH
    nearest_first = np.where(is_allowed, support - 1e-9 * np.abs(places - point.index), -np.inf)
    index = int(places[nearest_first.argmax()])
    plausible = places[support >= support[index - point.earliest] - _CLEARLY_NEARER]
    return replace(point, index=index, earliest=int(plausible[0]), latest=int(plausible[-1]))


def _first_guess(launches: Launches) -> list[int]:
    """A first segmentation, before the noise is known. Its squared loss is capped for outliers."""
    scaled = launches.medians / neighbour_deviation(launches.medians)
    centres = distinct(np.rint(2 * scaled)) / 2
    fit = -np.minimum((scaled[:, None] - centres) ** 2 / 2, 3.0)
    return _spaced(best_change_points(running_totals(fit), 5.5), len(launches))


def _spaced(places: list[int], length: int) -> list[int]:
    kept = [0]
    for place in places:
        if min(place - kept[-1], length - place) >= MIN_SEGMENT_LENGTH:
            kept.append(place)
    return kept[1:]


def _assessed(launches: Launches, fit: MeanFit, places: list[int]) -> list[ChangePoint]:
    edges = [0, *places, len(launches)]
    placed = []
    for at in range(1, len(edges) - 1):
        placed.append(_place(fit, edges[at - 1], edges[at + 1]))
        edges[at] = placed[-1].index

    centres = [launches.segment_median(start, end) for start, end in pairwise(edges)]
    sizes = [new - old for old, new in pairwise(centres)]
    shortfalls = [max(0, _STABLE_SEGMENT_LENGTH - (end - start)) for start, end in pairwise(edges)]
    costs = [float(shortfalls[0])] + [0.0] * (len(placed) - 1)
    for at, (there, back) in enumerate(pairwise(sizes)):
        # Each point was scored given the other, so a change and its reversal get an extra penalty.
        if there * back < 0:
            costs[at if abs(there) < abs(back) else at + 1] += 5 + 3 * shortfalls[at + 1]
    # Moving the next change point can shorten this one's segment, so `latest` is clamped.
    return [
        replace(
            point,
            end=end,
            latest=min(point.latest, end - 1),
            size=size,
            evidence=point.evidence - cost,
        )
        for point, end, size, cost in zip(placed, edges[2:], sizes, costs, strict=True)
    ]


def _place(fit: MeanFit, start: int, end: int) -> ChangePoint:
    log_odds = fit.log_odds(start, end)
    best = float(log_odds.max())
    odds = np.exp(log_odds - best)
    anywhere = float(odds.sum())
    margin = MIN_SEGMENT_LENGTH - 1
    lasting = odds[margin:-margin]
    lasts = float(lasting.sum())

    nearby = np.convolve(lasting, _NEARBY)[2:-2]
    chosen = int((nearby + 0.3 * lasting).argmax())
    index = start + MIN_SEGMENT_LENGTH + chosen
    plausible = (
        start + 1 + np.flatnonzero(log_odds >= best - _PLAUSIBLE_LOG_ODDS * fit.noise.weight)
    )
    return ChangePoint(
        index=index,
        earliest=min(index, int(plausible[0])),
        latest=max(index, int(plausible[-1])),
        start=start,
        end=end,
        size=0.0,
        evidence=best + math.log(lasts) if lasts > anywhere / 2 else -math.inf,
        location_probability=float(nearby[chosen]) / (anywhere + math.exp(min(-best, 700))),
    )
