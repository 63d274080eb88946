from typing import Annotated

from fastapi import APIRouter, Depends

from pgaswatch.documents.runs import Name
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.platform.web.series_filter import Filter
from pgaswatch_server.results.series import launches, queries
from pgaswatch_server.results.series.breakdowns import breakdowns
from pgaswatch_server.results.series.schemas import (
    Breakdown,
    FailedCommit,
    HistoryPoint,
    LaunchView,
    SameCodeCommit,
    ScalingPoint,
    SeriesDetails,
    SeriesView,
)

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
def get_series(session: Database, id: RowId) -> SeriesDetails:
    return queries.describe_series(session, id)


@router.get("/series/{id}/history")
def get_history(
    session: Database,
    id: RowId,
    paging: Paging,
    branch: Name | None = None,
    around: Name | None = None,
) -> Page[HistoryPoint]:
    """One item for each measured commit of the branch, oldest first.

    With `around`, the first page starts half of its `limit` before that commit.
    """
    return queries.history(session, queries.get_series(session, id), branch, paging, around)


@router.get("/series/{id}/launches")
def list_launches(
    session: Database,
    id: RowId,
    wanted: Annotated[launches.LaunchFilter, Depends()],
    paging: Paging,
) -> Page[LaunchView]:
    """Every launch of a commit, and of as many measured commits `before` and `after` it.

    Oldest first, with those that failed. `samples=false` leaves each list of samples empty.
    """
    return launches.list_launches(session, queries.get_series(session, id), wanted, paging)


@router.get("/series/{id}/failures")
def list_series_failures(
    session: Database, id: RowId, paging: Paging, branch: Name | None = None
) -> Page[FailedCommit]:
    """The branch's commits at which the series, or its whole launch, failed."""
    return queries.failed_commits(session, queries.get_series(session, id), branch, paging)


@router.get("/series/{id}/same-code")
def list_same_code_commits(
    session: Database, id: RowId, paging: Paging, branch: Name | None = None
) -> Page[SameCodeCommit]:
    """The branch's commits that were not launched, since a neighbour has the same code."""
    return queries.same_code_commits(session, queries.get_series(session, id), branch, paging)


@router.get("/projects/{name}/scaling")
def get_scaling(
    session: Database,
    project: NamedProject,
    commit: Name,
    wanted: Filter,
    paging: Paging,
    base: Name | None = None,
) -> Page[ScalingPoint]:
    """Every matching series' value at one commit. Leave `ranks` open to get a curve."""
    page = queries.scaling(session, resolve(session, project, "commit", commit), wanted, paging)
    if base:
        queries.word_changes(session, page.items, resolve(session, project, "base", base))
    return page


@router.get("/projects/{name}/breakdowns")
def list_breakdowns(
    session: Database,
    project: NamedProject,
    commit: Name,
    wanted: Filter,
    paging: Paging,
    base: Name | None = None,
) -> Page[Breakdown]:
    """Every matching series' phases, levels and message sizes at one commit."""
    page = breakdowns(session, resolve(session, project, "commit", commit), wanted, paging)
    if base:
        queries.word_changes(session, page.items, resolve(session, project, "base", base))
    return page
