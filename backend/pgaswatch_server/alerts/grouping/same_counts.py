"""Whether the stored instruction counts stayed the same while a time moved."""

from sqlalchemy import func, select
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
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.runs.same_code import results_at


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
    timed = change.series
    shared = ("project_id", "machine", "config", "benchmark", "variant", "ranks", "nodes")
    query = (
        select(Series.id, func.percentile_cont(0.5).within_group(Result.value))
        .join_from(Series, Result)
        .where(*(getattr(Series, name) == getattr(timed, name) for name in shared))
        .where(Series.metric == counted_metric(timed.metric), Series.unit == COUNT_UNIT)
        .where(Series.params.contains(counted_params(timed.benchmark, timed.params)))
        .where(Result.value > 0)
        .group_by(Series.id)
    )
    old, new = (
        dict(session.execute(query.where(results_at(session, session.get_one(Commit, end)))).all())
        for end in (change.good_commit_id, change.bad_commit_id)
    )
    # Each counter has a series of its own.
    ratios = [new[series] / old[series] for series in old.keys() & new.keys()]
    return bool(ratios) and all(abs(ratio - 1) < COUNT_THRESHOLD for ratio in ratios)
