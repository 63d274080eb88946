"""Asks the model whether a launch's series have just moved, to decide where to launch again."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from pgaswatch.documents.amounts import floor_of, is_exact
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.constants import (
    LEAST_JUMP,
    MOST_JUMP,
    NEIGHBOURS,
    PRIOR_LOG_ODDS,
    SHORTEST_LEVEL,
    STRONG_LOG_ODDS,
    TEMPERATURE,
)
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.interleaved import interleaved_fit
from pgaswatch.statistics.model.launches import Floats, Launches, costs_of
from pgaswatch.statistics.model.newest import FEWEST_COMMITS, least_suspected, newest_step
from pgaswatch.statistics.model.noise import TICKS_PER_DEVIATION
from pgaswatch.statistics.model.odds import CostFit
from pgaswatch.statistics.model.summaries import summarise

Timings = dict[str, float]
"""The cost of each series of one launch, by a digest of the series."""

# Before a batch can choose: enough to show the noise, and then the commits that count as new.
COMMITS_TO_ADAPT = 2 * FEWEST_COMMITS
_SPREAD = 6


def timings_of(results: Iterable[Result]) -> Timings:
    """Only those that the server analyses, and that another launch could tell more of."""
    timings = {}
    for result in results:
        if is_exact(result.benchmark, result.metric):
            continue
        if result.status == "ok" and not (result.disturbed or result.oversubscribed):
            samples = np.maximum([result.samples], floor_of(result.benchmark, result.metric))
            [cost] = costs_of(summarise(samples)[0], result.better)
            timings[hashlib.sha256(result.series_key().encode()).hexdigest()[:10]] = round(
                float(cost), 4
            )
    return timings


def evidence_of_change(commits: Sequence[Sequence[Timings]]) -> float | None:
    """The log odds of a new step in the series that has most. `commits` are oldest first.

    None if some series has too short a history, or has just lost its timing.
    """
    timed = {series for launch in commits[-1] for series in launch}
    lately = commits[-SHORTEST_LEVEL - 1 : -1]
    if any(launch.keys() - timed for commit in lately for launch in commit):
        return None
    best = -np.inf
    for series in timed:
        costs = ([launch[series] for launch in commit if series in launch] for commit in commits)
        launches = Launches.of([own for own in costs if own])
        if len(launches) < COMMITS_TO_ADAPT:
            return None
        best = max(best, _unsettled(launches))
    return best if len(commits) >= COMMITS_TO_ADAPT else None


class Doubt(NamedTuple):
    """Of a step in one direction between two commits, in any series of a launch."""

    factor: float
    """By which their launches have multiplied its odds."""
    evidence: float
    """Of the series that has most, as the server will see it."""


def doubts_between(
    before: Sequence[Timings], after: Sequence[Timings], nearby: Sequence[Sequence[Timings]]
) -> tuple[Doubt, Doubt] | None:
    """Of a slowdown, and of a gain. None unless some `nearby` commit's launches show the noise."""
    found: dict[int, list[Doubt]] = {1: [], -1: []}
    for series in {series for launch in after for series in launch}:
        old, new = _costs(before, series), _costs(after, series)
        repeats = [own for commit in nearby if len(own := _costs(commit, series))]
        if len(old) and (fit := interleaved_fit([old, new], repeats)):
            evidence, size = float(fit.log_odds(0, 2)[0]), np.median(new) - np.median(old)
            for sign, doubts in found.items():
                is_enough = sign * size >= least_suspected(0)
                doubts.append(Doubt(_factor(fit, sign), evidence if is_enough else -np.inf))
    if not found[1]:
        return None
    slower, faster = (
        Doubt(fmean(each.factor for each in own), max(each.evidence for each in own))
        for own in found.values()
    )
    return slower, faster


def _factor(fit: CostFit, sign: int) -> float:
    """For a step that is just worth a look. Against all sizes, a few launches always say no."""
    least = max(least_suspected(0), LEAST_JUMP * fit.noise.deviation)
    sizes = sign * (fit.levels - fit.levels[:, None])
    density = (sizes >= least) / np.clip(sizes, least, _SPREAD * least) / math.log(_SPREAD)
    prior = density * fit.noise.deviation / TICKS_PER_DEVIATION
    [log_odds] = replace(fit, jump_prior=prior).log_odds(0, 2)
    return math.exp(min(log_odds, MOST_JUMP) - PRIOR_LOG_ODDS)


def _costs(launches: Sequence[Timings], series: str) -> Floats:
    return np.array([launch[series] for launch in launches if series in launch])


def _unsettled(launches: Launches) -> float:
    """As the server will see it. A step that is already convincing needs no more launches."""
    points = find_changes(launches).points
    if (
        points
        and points[-1].evidence < STRONG_LOG_ODDS
        and len(launches) - points[-1].index < NEIGHBOURS
    ):
        return points[-1].evidence * TEMPERATURE
    since = points[-1].index if points else 0
    step = newest_step(launches.window(since, len(launches)), least_suspected(0))
    return step.evidence if step else -np.inf
