"""Compares the two ends of a range, to find the series that a bisection or a profile is about."""

from contextlib import suppress
from dataclasses import replace

from pgaswatch.counts import counted_metric
from pgaswatch.documents import Commit
from pgaswatch.errors import InputError, PgaswatchError, SetupError
from pgaswatch.job_documents import Comparison, JobResult, SeriesVerdict
from pgaswatch.measure.reruns import Rerun
from pgaswatch.measure.selection import counted
from pgaswatch.text.progress import log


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
    if largest_change(timed, "regression") or not timed.comparisons:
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


def largest_change(result: JobResult, verdict: SeriesVerdict) -> Comparison | None:
    """Of those near the largest, the one on the fewest ranks: it costs and waits least."""
    moved = [each for each in result.comparisons if each.verdict == verdict and each.slowdown]
    large = [each for each in moved if abs(each.slowdown or 0) >= abs(moved[0].slowdown or 0) / 2]
    return min(large, key=lambda comparison: comparison.series.ranks, default=None)
