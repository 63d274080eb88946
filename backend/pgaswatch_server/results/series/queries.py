from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, cast, exists, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by, distinct_on
from sqlalchemy.orm import Session

from pgaswatch.system.text.changes import Difference
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.history.revisions import hash_of
from pgaswatch_server.platform.core.database import any_of, as_dicts
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import HAS_FAILED, IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.results.runs.same_code import results_at
from pgaswatch_server.results.series.counted import MEASUREMENT
from pgaswatch_server.results.series.node_kinds import node_kind_column
from pgaswatch_server.results.series.schemas import (
    Breakdown,
    FailedCommit,
    HistoryPoint,
    NodeKindMeasurement,
    SameCodeCommit,
    ScalingPoint,
    SeriesDetails,
    SeriesView,
)
from pgaswatch_server.results.series.sensitivity import detectable_change

_SERIES = [getattr(Series, field) for field in SeriesView.model_fields]
IS_TUNED = Series.muted | Series.smallest_change.is_not(None) | Series.baseline_commit.is_not(None)

_RUN_IDS = func.array_agg(aggregate_order_by(cast(Run.uuid, Text), Run.id)).label("run_ids")


def get_series(session: Session, series_id: int) -> Series:
    series = session.get(Series, series_id)
    if series is None:
        raise NotFoundError("id", f"there is no series {series_id}")
    return series


def describe_series(session: Session, series_id: int) -> SeriesDetails:
    series = get_series(session, series_id)
    details = SeriesDetails.model_validate(series)
    project = session.get_one(Project, series.project_id)
    details.detectable_change = detectable_change(series, project.smallest_change)
    return details


def list_series(
    session: Session,
    project: Project,
    wanted: SeriesFilter,
    measured: bool | None,
    paging: PageRequest,
    tuned: bool = False,
) -> Page[SeriesView]:
    query = select(*_SERIES).where(Series.project_id == project.id, *wanted.conditions())
    query = query.where(Series.joined_to.is_(None))
    if tuned:
        query = query.where(IS_TUNED)
    if measured is not None:
        has_value = exists().where(Result.series_id == Series.id, Result.status == "ok")
        query = query.where(has_value if measured else ~has_value)
    return paging.fetch_columns(session, query, Series.id, SeriesView.model_validate)


def history(
    session: Session,
    series: Series,
    branch: str | None,
    paging: PageRequest,
    around: str | None = None,
) -> Page[HistoryPoint]:
    project = session.get_one(Project, series.project_id)
    on_branch = in_history(session, project, branch)
    if around and paging.cursor is None:
        paging = _centred(session, series, on_branch, hash_of(session, project, around), paging)
    kind = node_kind_column(session, series, branch)
    query = (
        select(Commit.hash.label("commit"), Commit.subject, Commit.committed_at, *MEASUREMENT)
        .add_columns(BranchCommit.position, Commit.name.label("commit_name"), _RUN_IDS)
        .add_columns(func.min(kind).label("node_kind"), func.max(kind).label("last_kind"))
        .add_columns(Commit.id)
        .join_from(Result, Run)
        .join(Commit, Commit.id == Run.commit_id)
        .join(BranchCommit, on_branch)
        .where(Result.series_id == series.id, Result.status == "ok")
        .group_by(Commit.id, BranchCommit.position)
    )
    mixed: dict[int, HistoryPoint] = {}

    def point_of(row: dict[str, Any]) -> HistoryPoint:
        point = HistoryPoint.model_validate(row)
        if row["node_kind"] != row["last_kind"]:
            mixed[row["id"]] = point
        return point

    page = paging.fetch_columns(session, query, BranchCommit.position, point_of)
    if mixed:
        _split_by_kind(session, series, kind, mixed)
    return page


def _split_by_kind(
    session: Session, series: Series, kind: ColumnElement[Any], points: dict[int, HistoryPoint]
) -> None:
    """`points` are by the commit's id."""
    query = (
        select(Run.commit_id, kind.label("node_kind"), *MEASUREMENT, _RUN_IDS)
        .join_from(Result, Run)
        .where(Result.series_id == series.id, Result.status == "ok")
        .where(Run.commit_id == any_of(points))
        .group_by(Run.commit_id, "node_kind")
        .order_by(Run.commit_id, "node_kind")
    )
    for commit_id, rows in groupby(as_dicts(session, query), itemgetter("commit_id")):
        points[commit_id].node_kind = None
        points[commit_id].by_node_kind = [NodeKindMeasurement.model_validate(row) for row in rows]


def _centred(
    session: Session, series: Series, on_branch: ColumnElement[bool], at: str, paging: PageRequest
) -> PageRequest:
    positions = select(BranchCommit.position).join(Commit, on_branch)
    centre = session.scalar(positions.where(Commit.hash == at))
    if centre is None:
        raise NotFoundError("around", f"the branch has no commit {at}")
    timed = select(Run.id).join(Result).where(Result.series_id == series.id, Result.status == "ok")
    is_measured = timed.where(Run.commit_id == Commit.id).limit(1).scalar_subquery().is_not(None)
    earlier = positions.where(BranchCommit.position < centre, is_measured)
    earlier = earlier.order_by(BranchCommit.position.desc())
    cursor = session.scalar(earlier.offset(paging.limit // 2).limit(1))
    return replace(paging, cursor=None if cursor is None else str(cursor))


def scaling(
    session: Session, commit: Commit, wanted: SeriesFilter, paging: PageRequest
) -> Page[ScalingPoint]:
    query = (
        select(*_SERIES, *MEASUREMENT)
        .join_from(Series, Result)
        .where(results_at(session, commit), Result.status == "ok", *wanted.conditions())
        .group_by(Series.id)
    )
    return paging.fetch_columns(session, query, Series.id, _scaling_point)


def word_changes(session: Session, items: Sequence[ScalingPoint | Breakdown], base: Commit) -> None:
    query = (
        select(Result.series_id, *MEASUREMENT).join_from(Result, Series).group_by(Result.series_id)
    )
    query = query.where(results_at(session, base), Result.status == "ok")
    query = query.where(Result.series_id == any_of(item.series.id for item in items))
    before = {row.series_id: row.value for row in session.execute(query)}
    for item in items:
        series = item.series
        item.change = Difference(
            series.unit, series.better, before.get(series.id), item.value, metric=series.metric
        ).words()


def _scaling_point(row: dict[str, Any]) -> ScalingPoint:
    return ScalingPoint.model_validate({**row, "series": row})


def launched_with(series: Series) -> Select[int]:
    """The ids of the series that one launch measures."""
    launch = ("project_id", "machine", "config", "benchmark", "variant", "ranks", "nodes")
    return select(Series.id).filter_by(**{field: getattr(series, field) for field in launch})


def is_failure_of(series: Series) -> ColumnElement[bool]:
    """For a `Result` that says that the series, or its whole launch, failed."""
    alike = launched_with(series).where((Series.id == series.id) | (Series.metric == "launch"))
    return Result.series_id.in_(alike) & HAS_FAILED


def same_code_commits(
    session: Session, series: Series, branch: str | None, paging: PageRequest
) -> Page[SameCodeCommit]:
    project = session.get_one(Project, series.project_id)
    query = (
        select(Commit.hash.label("commit"), Commit.subject, BranchCommit.position)
        .join_from(Run, Commit)
        .join(BranchCommit, in_history(session, project, branch))
        .where(Run.machine == series.machine, Run.config == series.config, IS_NOT_RETRACTED)
        .where(Run.code.has_key(series.benchmark))
        .group_by(Commit.id, BranchCommit.position)
        .having(~func.bool_or(Run.is_launched))
    )
    return paging.fetch_columns(
        session, query, BranchCommit.position, SameCodeCommit.model_validate
    )


def failed_commits(
    session: Session, series: Series, branch: str | None, paging: PageRequest
) -> Page[FailedCommit]:
    project = session.get_one(Project, series.project_id)
    query = (
        select(Commit.hash.label("commit"), BranchCommit.position)
        .add_columns(Result.status, Run.uuid.label("run_id"), Commit.name.label("commit_name"))
        .join_from(Result, Run)
        .join(Commit, Commit.id == Run.commit_id)
        .join(BranchCommit, in_history(session, project, branch))
        .where(is_failure_of(series))
        .ext(distinct_on(BranchCommit.position))
    )
    return paging.fetch_columns(session, query, BranchCommit.position, FailedCommit.model_validate)
