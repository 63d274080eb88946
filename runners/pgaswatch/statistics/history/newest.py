"""Large steps among the newest commits, too recent for the usual evidence."""

import math

import numpy as np

from pgaswatch.statistics.history.change_points import MIN_SEGMENT_LENGTH, ChangePoint
from pgaswatch.statistics.history.launches import Launches
from pgaswatch.statistics.history.noise import Noise
from pgaswatch.statistics.history.odds import PRIOR_LOG_ODDS
from pgaswatch.statistics.history.revisits import is_revisit
from pgaswatch.statistics.history.steps import DetectedChanges, detect_changes
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE

_LARGE_DEVIATIONS = 5.0
_LEAST_HISTORY, _MOST_HISTORY = 5, 100
_HISTORY_OF_THE_BEST = 30
# Noise must explain each launch this much worse, in log-likelihood, than the step does.
_MIN_LOG_RATIO = 3.0


def find_step_of_the_best(launches: Launches, worse: int, smallest: float) -> ChangePoint | None:
    """A recent step in each commit's best launch. It only justifies a re-run.

    If placement makes launches either fast or slow, medians flip between the two and can hide a
    step.
    """
    start = max(len(launches) - _HISTORY_OF_THE_BEST, 0)
    recent = launches.window(start, len(launches))
    if len(recent.values) < 2 * len(recent):
        return None
    firsts = recent.counts.cumsum() - recent.counts
    best = Launches.single(worse * np.minimum.reduceat(worse * recent.values, firsts))
    steps = detect_changes(best, max(smallest, NOTABLE_CHANGE)).steps
    return steps[-1].shifted(start) if steps else None


def find_newest_step(
    launches: Launches, detected: DetectedChanges, smallest: float
) -> ChangePoint | None:
    """Its evidence counts every launch in full, so it holds only if they were independent."""
    end, steady = len(launches), launches.without(detected.switches)
    start = max(
        [0, end - _MOST_HISTORY, *(point.index for point in detected.steps + detected.drift)]
    )
    for index in range(end - MIN_SEGMENT_LENGTH + 1, end):
        if index - start < _LEAST_HISTORY:
            continue
        old, new = steady.segment_median(start, index), steady.segment_median(index, end)
        if abs(new - old) < math.log1p(max(smallest, NOTABLE_CHANGE)):
            continue
        noise = Noise.around(steady.window(start, index), [])
        values = steady.window(index, end).values
        log_ratios = noise.log_likelihood(noise.ticks(values - new))
        log_ratios -= noise.log_likelihood(noise.ticks(values - old))
        all_moved = np.all((values - old) / (new - old) > 0.5)
        large = abs(new - old) >= _LARGE_DEVIATIONS * noise.deviation
        if large and all_moved and log_ratios.max() >= _MIN_LOG_RATIO:
            evidence = float(log_ratios.sum()) + PRIOR_LOG_ODDS
            step = ChangePoint(
                index, index, index, start, end, new - old, evidence, location_probability=1.0
            )
            return None if is_revisit(step, launches.medians, launches.medians) else step
    return None
