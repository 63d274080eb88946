"""A creep is cut into a flight of small stairs. No commit must take the blame for one of them."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from pgaswatch_server.statistics.cuts import Cut
from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.noise import robust_deviation

# Stairs cut from a slope are a few deviations high, since the slope itself counts as noise.
_HIGHEST_STAIR = 6.0
_SHORTEST_RAMP = 10
_KNOTS = 14
# In log-likelihood: each further stair has a free place and level, and a ramp must win clearly.
_COST_OF_A_STAIR, _MARGIN = 3.0, 3.0


def stairs_of_ramps(launches: Launches, cuts: list[Cut]) -> Iterator[Cut]:
    if not cuts:
        return
    deviation = robust_deviation(launches.medians - launches.levels([it.index for it in cuts]), 0.7)

    def direction_if_small(cut: Cut) -> float:
        return float(np.sign(cut.size)) if abs(cut.size) < _HIGHEST_STAIR * deviation else 0.0

    for direction, run in groupby(cuts, direction_if_small):
        flight = list(run)
        if direction and _ramp_fits_better(launches, flight, deviation):
            yield from flight


def _ramp_fits_better(launches: Launches, flight: list[Cut], deviation: float) -> bool:
    """Compares the stairs with the best shape that is level, then slopes, then is level again."""
    edges = [flight[0].start, *(cut.index for cut in flight), flight[-1].end]
    pieces = []
    for start, end in pairwise(edges):
        level = launches.level(start, end) / deviation
        pieces.append(np.clip(launches.medians[start:end] / deviation, level - 3, level + 3))
    misfit_of_stairs = sum(float(piece.var()) * len(piece) for piece in pieces)
    values = np.concatenate(pieces)
    values -= values.mean()

    knots = np.arange(_KNOTS) * (len(values) - 1) / (_KNOTS - 1)
    first, last = np.nonzero(knots - knots[:, None] >= _SHORTEST_RAMP)
    if not len(first):
        return False
    rise = (np.arange(len(values)) - knots[first, None]) / (knots[last] - knots[first])[:, None]
    ramps = np.clip(rise, 0, 1)
    ramps -= ramps.mean(axis=1, keepdims=True)
    misfit_of_ramp = float(values @ values - ((ramps @ values) ** 2 / (ramps**2).sum(axis=1)).max())
    return (misfit_of_stairs - misfit_of_ramp) / 2 + _COST_OF_A_STAIR * (len(flight) - 1) > _MARGIN
