"""Finds where the level of a few hundred commits moves, and how sure each move is."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.noise import neighbour_deviation
from pgaswatch_server.statistics.odds import LevelFit
from pgaswatch_server.statistics.segmentation import best_cuts, distinct, running_totals

# Commits that a level must last: one or two bad nights are not a step.
SHORTEST_STRETCH = 3
# A stretch shorter than this may be a bad week, and needs more evidence.
_SETTLED_STRETCH = 8
# Places whose log odds are within this of the best one's are not ruled out.
_DOUBT = 4.0
_NEARBY = np.ones(5)


@dataclass(frozen=True)
class Cut:
    index: int
    """Of the first commit after it."""
    earliest: int
    latest: int
    """Noise allows `index` to be anything from `earliest` to `latest`."""
    start: int
    end: int
    """The old level holds from `start`, and the new one up to but not including `end`."""
    size: float
    """The logarithm of the new level over the old."""
    evidence: float
    """The log odds that it is real."""
    sharpness: float
    """The chance that it is real and within two commits of `index`."""

    def shifted(self, by: int) -> "Cut":
        places = ("index", "earliest", "latest", "start", "end")
        return replace(self, **{place: getattr(self, place) + by for place in places})


def find_cuts(launches: Launches) -> list[Cut]:
    fit = LevelFit.of(launches, _first_guess(launches))
    places = _spaced(best_cuts(fit.totals, 6.5), len(launches))
    while places:
        cuts = _assessed(launches, fit, places)
        weakest = min(cuts, key=lambda cut: cut.evidence)
        if weakest.evidence > 0:
            return cuts
        places = [cut.index for cut in cuts if cut is not weakest]
        if places:
            fit = LevelFit.of(launches, places)
    return []


def _first_guess(launches: Launches) -> list[int]:
    """Before the noise is known: a squared loss, capped so that outliers cannot dominate."""
    scaled = launches.medians / neighbour_deviation(launches.medians)
    levels = distinct(np.rint(2 * scaled)) / 2
    fit = -np.minimum((scaled[:, None] - levels) ** 2 / 2, 3.0)
    return _spaced(best_cuts(running_totals(fit), 5.5), len(launches))


def _spaced(places: list[int], length: int) -> list[int]:
    kept = [0]
    for place in places:
        if min(place - kept[-1], length - place) >= SHORTEST_STRETCH:
            kept.append(place)
    return kept[1:]


def _assessed(launches: Launches, fit: LevelFit, places: list[int]) -> list[Cut]:
    edges = [0, *places, len(launches)]
    placed = []
    for at in range(1, len(edges) - 1):
        placed.append(_place(fit, edges[at - 1], edges[at + 1]))
        edges[at] = placed[-1].index

    levels = [launches.level(start, end) for start, end in pairwise(edges)]
    sizes = [new - old for old, new in pairwise(levels)]
    shortfalls = [max(0, _SETTLED_STRETCH - (end - start)) for start, end in pairwise(edges)]
    costs = [float(shortfalls[0])] + [0.0] * (len(placed) - 1)
    for at, (there, back) in enumerate(pairwise(sizes)):
        # Each cut was weighed given the other, but a level that goes and returns must pay for both.
        if there * back < 0:
            costs[at if abs(there) < abs(back) else at + 1] += 5 + 3 * shortfalls[at + 1]
    # Placing the next cut can bring this one's end forward, past places that were possible.
    return [
        replace(
            cut, end=end, latest=min(cut.latest, end - 1), size=size, evidence=cut.evidence - cost
        )
        for cut, end, size, cost in zip(placed, edges[2:], sizes, costs, strict=True)
    ]


def _place(fit: LevelFit, start: int, end: int) -> Cut:
    log_odds = fit.log_odds(start, end)
    best = float(log_odds.max())
    odds = np.exp(log_odds - best)
    anywhere = float(odds.sum())
    margin = SHORTEST_STRETCH - 1
    lasting = odds[margin:-margin]
    lasts = float(lasting.sum())

    nearby = np.convolve(lasting, _NEARBY)[2:-2]
    chosen = int((nearby + 0.3 * lasting).argmax())
    index = start + SHORTEST_STRETCH + chosen
    plausible = start + 1 + np.flatnonzero(log_odds >= best - _DOUBT * fit.noise.weight)
    return Cut(
        index=index,
        earliest=min(index, int(plausible[0])),
        latest=max(index, int(plausible[-1])),
        start=start,
        end=end,
        size=0.0,
        evidence=best + math.log(lasts) if lasts > anywhere / 2 else -math.inf,
        sharpness=float(nearby[chosen]) / (anywhere + math.exp(min(-best, 700))),
    )
