"""Periods of a history in which launches failed, always or at some rate."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.constants import CONFIDENCE, MOST_LOG_RATIO, PRIOR_LOG_ODDS, RISK
from pgaswatch.statistics.model.launches import Integers
from pgaswatch.statistics.model.rates import launches_to_rule_out, log_likelihood


@dataclass(frozen=True)
class FailurePeriod:
    surely_good: int
    """Later commits may have passed by luck."""
    first_bad: int
    recovered: int | None
    """The commit after the last failure, once enough launches have passed since."""
    failures: int
    launches: int
    """From its first failure to its last, or to the newest commit if it has not recovered."""
    evidence: float


def find_failure_periods(failures: Integers, launches: Integers) -> Iterator[FailurePeriod]:
    """Both have an entry for each commit. What failed from its first commit on has no period."""
    failed, launched = (np.append(0, each.cumsum()) for each in (failures, launches))
    passed = launched - failed
    for start, end in _likeliest_periods(failures, launches):
        if not passed[start]:
            continue
        hits, total = int(failed[end] - failed[start]), int(launched[end] - launched[start])
        # A commit's failures may share an accident, so they count as one outlier.
        evidence = np.count_nonzero(failures[start:end]) * MOST_LOG_RATIO
        evidence += log_likelihood(hits, total) + PRIOR_LOG_ODDS
        lucky = launches_to_rule_out(hits / total, 1 - CONFIDENCE)
        good = max(int(passed.searchsorted(passed[start] - lucky, "right")) - 1, 0)
        since = int(passed[-1] - passed[end])
        if since >= launches_to_rule_out(hits / total, RISK):
            recovered = int(passed.searchsorted(passed[end], "right")) - 1
            yield FailurePeriod(good, start, recovered, hits, total, float(evidence))
        else:
            yield FailurePeriod(good, start, None, hits, total + since, float(evidence))


def _likeliest_periods(failures: Integers, launches: Integers) -> list[tuple[int, int]]:
    """By optimal partitioning. Each period needs a cause, and has a rate of its own."""
    failed, launched = (np.append(0, each.cumsum()) for each in (failures, launches))
    states = np.sign(failures) + (failures == launches)
    edges = np.flatnonzero(np.diff(states, prepend=-1, append=-1))
    is_failing = states[edges[:-1]] > 0
    starts, ends = edges[:-1][is_failing], edges[1:][is_failing]
    log_factorials = np.append(0, np.log(np.arange(1, launched[-1] + 2)).cumsum())
    best, firsts = np.zeros(len(ends) + 1), []
    for last, end in enumerate(ends):
        own = starts[: last + 1]
        hits, total = failed[end] - failed[own], launched[end] - launched[own]
        fits = log_factorials[hits] + log_factorials[total - hits] - log_factorials[total + 1]
        # Failing every launch needs no luck, and is the commoner fault, but it seldom lasts.
        fits = best[: last + 1] + np.where(
            hits == total, -2 * np.log(end - own), fits + PRIOR_LOG_ODDS
        )
        firsts.append(int(fits.argmax()))
        best[last + 1] = fits.max() - MOST_LOG_RATIO
    periods, last = [], len(ends) - 1
    while last >= 0:
        periods.append((int(starts[firsts[last]]), int(ends[last])))
        last = firsts[last] - 1
    return periods[::-1]
