"""Compares the two ends of a range, to find the series that a bisection or a profile is about."""

import math
from contextlib import suppress
from dataclasses import replace

from pgaswatch.batch.suite.selectors import count_selector_of
from pgaswatch.documents.counts import counted_metric
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import InputError, PgaswatchError, SetupError
from pgaswatch.job_documents import Comparison, JobResult, SeriesVerdict
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.measuring.workflows.selection import counted
from pgaswatch.system.text.progress import log

# Counts run where the runner does, which may be a login node.
_MOST_RANKS_TO_COUNT = 2
_SMALLEST_SHARE = 1 / 3


def compare_ends(rerun: Rerun, base: Commit, head: Commit) -> JobResult:
    """By time. If that shows no regression, by instruction counts, which show smaller ones."""
    try:
        timed = rerun.compare(base, head)
    except (InputError, SetupError):
        raise
    except PgaswatchError as error:
        # A busy machine leaves no timing to compare, but it still counts.
        log(str(error))
        if by_count := compare_counts(rerun, base, head):
            return by_count
        raise
    if largest_change(timed, "regression") or intermittent_fault(timed) or not timed.comparisons:
        return timed
    by_count = compare_counts(rerun, base, head)
    is_more_telling = by_count and (
        largest_change(by_count, "regression")
        or (timed.verdict == "unchanged" and by_count.verdict == "improvement")
    )
    return by_count if by_count and is_more_telling else timed


def compare_counts(rerun: Rerun, base: Commit, head: Commit) -> JobResult | None:
    """None if there is nothing more to count, or no way to count it."""
    launches = counted(rerun.launches, rerun.context.config)
    if launches and not (rerun.counts or rerun.suspects):
        log("comparing instruction counts")
        metrics = [counted_metric(metric) for metric in rerun.metrics]
        with suppress(PgaswatchError):
            return replace(rerun, launches=launches, metrics=metrics).compare(base, head, "counts")
    return None


def compare_its_count(focused: Rerun, base: Commit, head: Commit) -> Comparison | None:
    """Of the operation that the first suspect times. None if that cannot be counted."""
    series = focused.suspects[0].series
    if series.is_count or series.nodes > 1 or series.ranks > _MOST_RANKS_TO_COUNT:
        return None
    launches = [
        launch.model_copy(update={"selectors": [count_selector_of(series)]})
        for launch in counted(focused.launches, focused.context.config, series.ranks)
    ]
    if not launches:
        return None
    log("counting its instructions")
    try:
        result = replace(focused, launches=launches, suspects=()).compare(base, head, "its-count")
    except PgaswatchError as error:
        log(f"no count: {error}")
        return None
    return next((each for each in result.comparisons if each.verdict != "broke"), None)


def accounts_for(count: Comparison, timed: Comparison) -> bool:
    """Whether the count rose by enough to stand in for the slower time."""
    least = _SMALLEST_SHARE * math.log1p(timed.slowdown or 0)
    is_both = count.verdict == timed.verdict == "regression"
    return is_both and math.log1p(count.slowdown or 0) >= least


def intermittent_fault(result: JobResult) -> Comparison | None:
    faults = (each for each in result.comparisons if each.verdict in ("broke", "regression"))
    return next((each for each in faults if each.intermittent), None)


def largest_change(result: JobResult, verdict: SeriesVerdict) -> Comparison | None:
    """Of those near the largest, the one on the fewest ranks: it costs and waits least."""
    moved = [
        each
        for each in result.comparisons
        if each.verdict == verdict and each.slowdown and not each.intermittent
    ]
    large = [each for each in moved if abs(each.slowdown or 0) >= abs(moved[0].slowdown or 0) / 2]
    return min(large, key=lambda comparison: comparison.series.ranks, default=None)
