"""Recognises a series that switches between two modes, by a two-state hidden Markov model.

Once the switches are subtracted, a step that moves both modes is found like any other.
"""

from itertools import groupby, pairwise

import numpy as np

from pgaswatch.statistics.history.launches import Floats, Integers
from pgaswatch.statistics.history.noise import neighbour_deviation
from pgaswatch.statistics.history.segmentation import distinct

# Each mode must be visited this often, for at least `SHORTEST_VISIT` commits each time.
_FEWEST_VISITS, SHORTEST_VISIT = 3, 3
_SHORTEST_MEAN_VISIT = 3.5
# A series that stays longer has settled, so arriving there and leaving again are real changes.
LONGEST_VISIT = 60
# In standard deviations. Closer modes cannot be told apart commit by commit.
SMALLEST_GAP = 4.5
# Negative log-likelihoods.
_SWITCH_COST, _STEP_COST, _OUTLIER_COST = 2.5, 12.0, 6.5
_WINDOW, _OVERLAP = 400, 100


def find_switches(values: Floats) -> Floats:
    """For each commit, the signed gap between the modes if it switched to the other, or else 0."""
    switches = np.zeros(len(values))
    for start in range(0, max(len(values) - 2 * _OVERLAP, 1), _WINDOW - 2 * _OVERLAP):
        # The next window overwrites this one's end.
        skipped = _OVERLAP if start else 0
        found = _switches_in(values[start : start + _WINDOW])
        switches[start + skipped : start + _WINDOW] = found[skipped:]
    return switches


def _switches_in(values: Floats) -> Floats:
    switches = np.zeros(len(values))
    if len(values) < 2 * _FEWEST_VISITS * SHORTEST_VISIT:
        return switches
    deviation = neighbour_deviation(values)
    if (gap := _usual_jump(values / deviation)) is None:
        return switches
    lower_mode, is_high = _likeliest_states(values / deviation, gap)
    edges = [0, *(1 + np.flatnonzero(np.diff(is_high))).tolist(), len(values)]
    visits = [range(start, end) for start, end in pairwise(edges)]
    periods = (list(period) for is_brief, period in groupby(visits, _is_brief) if is_brief)
    indices = [
        visit.start for period in periods if _keeps_switching(period) for visit in period[1:]
    ]
    if indices:
        above = values - lower_mode * deviation
        size = float(np.median(above[is_high == 1]) - np.median(above[is_high == 0]))
        switches[indices] = np.where(is_high[indices], size, -size)
    return switches


def _is_brief(visit: range) -> bool:
    return len(visit) <= LONGEST_VISIT


def _keeps_switching(visits: list[range]) -> bool:
    """Visits of a commit or two are bimodal noise, which the noise model already learns."""
    return all(
        sum(len(visit) >= SHORTEST_VISIT for visit in to_one_mode) >= _FEWEST_VISITS
        and sum(map(len, to_one_mode)) >= _SHORTEST_MEAN_VISIT * len(to_one_mode)
        for to_one_mode in (visits[::2], visits[1::2])
    )


def _usual_jump(scaled: Floats) -> float | None:
    """The size that most jumps between two steady pairs of commits have, if there are enough."""
    first, second, third, fourth = scaled[:-3], scaled[1:-2], scaled[2:-1], scaled[3:]
    jumps = np.abs(third + fourth - first - second) / 2
    unsteadiness = np.maximum(np.abs(second - first), np.abs(fourth - third))
    jumps = jumps[(jumps >= SMALLEST_GAP) & (unsteadiness < jumps / 2)]
    if len(jumps) < _FEWEST_VISITS:
        return None
    alike = np.abs(jumps[:, None] - jumps) <= np.maximum(2.0, 0.15 * jumps[:, None])
    most = alike[alike.sum(axis=1).argmax()]
    return float(np.median(jumps[most])) if most.sum() >= _FEWEST_VISITS else None


def _likeliest_states(scaled: Floats, gap: float) -> tuple[Floats, Integers]:
    """For each commit, the lower mode and whether it is at the higher one, by Viterbi's method."""
    tick = max(1.0, float(np.ptp(scaled)) / 200)
    means = tick * distinct(np.rint(np.concatenate((scaled, scaled - gap)) / tick))
    misfit = (scaled[:, None, None] - means - np.array([[0.0], [gap]])) ** 2 / (2 * tick**2)
    costs = np.minimum(misfit, _OUTLIER_COST)
    for before, now in pairwise(costs):
        arriving = before[::-1] + _SWITCH_COST
        np.minimum(arriving, before, out=arriving)
        # On so few values, `argmin` is several times quicker than `min`.
        now += np.minimum(arriving, before.item(before.argmin()) + _STEP_COST, out=arriving)

    path = np.empty((len(scaled), 2), np.intp)
    moving = np.zeros(costs.shape[1:])
    for commit in reversed(range(len(scaled))):
        path[commit] = state, mean = divmod(int((costs[commit] + moving).argmin()), len(means))
        moving[:] = _STEP_COST
        moving[state, mean], moving[1 - state, mean] = 0, _SWITCH_COST
    return means[path[:, 1]], path[:, 0]
