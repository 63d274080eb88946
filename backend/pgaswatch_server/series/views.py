from fastapi import APIRouter
from sqlalchemy import func, select

from pgaswatch.documents import CommitHash, Name
from pgaswatch_server.commits.revisions import resolve
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.series import queries
from pgaswatch_server.series.breakdowns import breakdowns
from pgaswatch_server.series.families import FAMILY_COLUMNS
from pgaswatch_server.series.filters import Filter
from pgaswatch_server.series.models import Series
from pgaswatch_server.series.schemas import (
    BenchmarkView,
    Breakdown,
    HistoryPoint,
    ScalingPoint,
    SeriesView,
)
from pgaswatch_server.web.dependencies import Database, RowId
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["series"])


@router.get("/projects/{name}/series")
def list_series(
    session: Database,
    project: NamedProject,
    wanted: Filter,
    paging: Paging,
    measured: bool | None = None,
    tuned: bool = False,
) -> Page[SeriesView]:
    """`measured=true` leaves out series that have only ever failed or been unsupported.

    `tuned=true` keeps only those that are muted, or have a threshold or baseline of their own.
    """
    return queries.list_series(session, project, wanted, measured, paging, tuned)


@router.get("/series/{id}")
def get_series(session: Database, id: RowId) -> SeriesView:
    return SeriesView.model_validate(queries.get_series(session, id))


@router.get("/series/{id}/history")
def get_history(
    session: Database, id: RowId, paging: Paging, branch: Name | None = None
) -> Page[HistoryPoint]:
    """One item for each measured commit of the branch, oldest first."""
    return queries.history(session, queries.get_series(session, id), branch, paging)


@router.get("/projects/{name}/scaling")
def get_scaling(
    session: Database, project: NamedProject, commit: CommitHash, wanted: Filter, paging: Paging
) -> Page[ScalingPoint]:
    """Every matching series' value at one commit. Leave `ranks` open to get a curve."""
    return queries.scaling(session, project, commit, wanted, paging)


@router.get("/projects/{name}/breakdowns")
def list_breakdowns(
    session: Database, project: NamedProject, commit: CommitHash, wanted: Filter, paging: Paging
) -> Page[Breakdown]:
    """Every matching series' phases, levels and message sizes at one commit."""
    return breakdowns(session, resolve(session, project, "commit", commit), wanted, paging)


@router.get("/projects/{name}/benchmarks")
def list_benchmarks(
    session: Database, project: NamedProject, paging: Paging
) -> Page[BenchmarkView]:
    """What has been tried on each machine and config."""
    query = select(*FAMILY_COLUMNS, func.count().label("series_count"))
    query = query.where(Series.project_id == project.id).group_by(*FAMILY_COLUMNS)
    rows = session.execute(query.order_by(*FAMILY_COLUMNS)).all()
    return paging.slice(rows, BenchmarkView.model_validate)
