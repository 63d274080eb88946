"""Large steps among the newest commits, too recent for the usual evidence."""

import math

import numpy as np

from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH, Cut
from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.noise import Noise
from pgaswatch_server.statistics.odds import PRIOR_LOG_ODDS
from pgaswatch_server.statistics.steps import LARGE_CHANGE, Moves, find_moves

_LARGE_DEVIATIONS = 5.0
_LEAST_HISTORY, _MOST_HISTORY = 5, 100
_HISTORY_OF_THE_BEST = 30
# Noise must explain each launch this much worse, in log-likelihood, than the step does.
_LEAST_A_LAUNCH_SAYS = 3.0


def find_step_of_the_best(launches: Launches, worse: int, smallest: float) -> Cut | None:
    """A recent step in each commit's best launch. Where placement makes launches either fast or
    slow, the medians flip between the two and can hide it. It is only grounds for a re-run."""
    start = max(len(launches) - _HISTORY_OF_THE_BEST, 0)
    recent = launches.window(start, len(launches))
    if len(recent.values) < 2 * len(recent):
        return None
    firsts = recent.counts.cumsum() - recent.counts
    best = Launches.single(worse * np.minimum.reduceat(worse * recent.values, firsts))
    steps = find_moves(best, max(smallest, LARGE_CHANGE)).steps
    return steps[-1].shifted(start) if steps else None


def find_newest_step(launches: Launches, moves: Moves, smallest: float) -> Cut | None:
    """Its evidence counts every launch in full, so it holds only if they were independent."""
    end = len(launches)
    start = max([0, end - _MOST_HISTORY, *(cut.index for cut in moves.steps + moves.creep)])
    for index in range(end - SHORTEST_STRETCH + 1, end):
        if index - start < _LEAST_HISTORY:
            continue
        old, new = launches.level(start, index), launches.level(index, end)
        if abs(new - old) < math.log1p(max(smallest, LARGE_CHANGE)):
            continue
        noise = Noise.around(launches.window(start, index), [])
        values = launches.window(index, end).values
        says = noise.log_likelihood(noise.ticks(values - new))
        says -= noise.log_likelihood(noise.ticks(values - old))
        all_moved = np.all((values - old) / (new - old) > 0.5)
        large = abs(new - old) >= _LARGE_DEVIATIONS * noise.deviation
        if large and all_moved and says.max() >= _LEAST_A_LAUNCH_SAYS:
            evidence = float(says.sum()) + PRIOR_LOG_ODDS
            return Cut(index, index, index, start, end, new - old, evidence, sharpness=1.0)
    return None
