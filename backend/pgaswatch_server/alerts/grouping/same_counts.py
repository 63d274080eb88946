"""Whether the stored instruction counts stayed the same while a time moved."""

from statistics import median

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.counts import (
    COUNT_THRESHOLD,
    COUNT_UNIT,
    COUNTED_FAMILIES,
    counted_metric,
    counted_params,
)
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series


def has_same_count(session: Session, candidate: AlertCandidate) -> bool:
    """A count on one rank says nothing of a time that moved only on more."""
    headline = candidate.headline.series
    is_timed_step = candidate.shape == "step" and headline.unit != COUNT_UNIT
    if headline.benchmark not in COUNTED_FAMILIES or candidate.kind == "failure":
        return False
    if not is_timed_step or candidate.cause != "runtime":
        return False
    if any(change.series.unit == COUNT_UNIT for change in candidate.like_headline):
        return False
    operation = ("config", "variant", "metric", "params")
    return any(
        _is_same(session, change)
        for change in candidate.like_headline
        if all(getattr(change.series, name) == getattr(headline, name) for name in operation)
    )


def _is_same(session: Session, change: Change) -> bool:
    timed, ends = change.series, (change.good_commit_id, change.bad_commit_id)
    shared = ("project_id", "machine", "config", "benchmark", "variant", "ranks", "nodes")
    query = (
        select(Series.id, Run.commit_id, Result.value)
        .select_from(Series)
        .where(*(getattr(Series, name) == getattr(timed, name) for name in shared))
        .join(Result, Result.series_id == Series.id)
        .join(Run, Run.id == Result.run_id)
        .where(Series.metric == counted_metric(timed.metric), Series.unit == COUNT_UNIT)
        .where(Series.params.contains(counted_params(timed.benchmark, timed.params)))
        .where(Run.commit_id.in_(ends), Result.value > 0)
    )
    counts: dict[int, dict[int, list[float]]] = {}
    for series_id, commit_id, value in session.execute(query):
        counts.setdefault(series_id, {}).setdefault(commit_id, []).append(value or 0)
    # Each counter has a series of its own.
    ratios = [median(at[ends[1]]) / median(at[ends[0]]) for at in counts.values() if len(at) == 2]
    return bool(ratios) and all(abs(ratio - 1) < COUNT_THRESHOLD for ratio in ratios)
