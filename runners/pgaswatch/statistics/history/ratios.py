"""Judges, commit by commit, whether one variant's speed over another's reaches a bound."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.special import stdtrit

from pgaswatch.statistics.constants import CONFIDENCE
from pgaswatch.statistics.model.judgement import Judgement, Verdict
from pgaswatch.statistics.model.newest import FEWEST_COMMITS
from pgaswatch.statistics.model.noise import neighbour_deviation


def judge(history: Sequence[Sequence[float]], at_least: float) -> list[Judgement]:
    """`history` has, for each commit, the logarithm of the speed-up in each of its runs."""
    means = [fmean(runs) for runs in history]
    repeats = sum(len(runs) - 1 for runs in history)
    squares = sum(
        (run - mean) ** 2 for runs, mean in zip(history, means, strict=True) for run in runs
    )
    within = math.sqrt(squares / repeats) if repeats else 0.0
    # A single run has no spread of its own, but neighbouring commits show what it would be.
    has_neighbours = len(means) >= FEWEST_COMMITS
    between = neighbour_deviation(np.array(means)) if has_neighbours else 0.0
    freedom = repeats + (len(means) // 2 if has_neighbours else 0)
    if not freedom:
        return [Judgement(_exp(mean), None, None, "undecided") for mean in means]

    quantile = float(stdtrit(freedom, (1 + CONFIDENCE) / 2))
    judgements = []
    for runs, mean in zip(history, means, strict=True):
        margin = quantile * max(between, within / math.sqrt(len(runs)))
        low, high = _exp(mean - margin), _exp(mean + margin)
        verdict: Verdict = (
            "holds" if low >= at_least else "fails" if high < at_least else "undecided"
        )
        judgements.append(Judgement(_exp(mean), low, high, verdict))
    return judgements


def _exp(logarithm: float) -> float:
    return math.exp(min(logarithm, 700))
