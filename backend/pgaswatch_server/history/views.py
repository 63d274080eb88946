from fastapi import APIRouter

from pgaswatch.documents.runs import CommitGraph, Name
from pgaswatch_server.history import listings
from pgaswatch_server.history.schemas import (
    BranchView,
    CommitView,
    NameView,
    OutsideCommits,
    ReleaseView,
)
from pgaswatch_server.history.service import record_graph
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.platform.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.platform.web.series_filter import Filter

router = APIRouter(tags=["commits"])


@router.post(
    "/projects/{name}/commits",
    dependencies=WAKES_WORKER,
    openapi_extra=needs("upload", checks_scope_itself=True),
)
def upload_commits(
    session: Database,
    project: NamedProject,
    graph: CommitGraph,
) -> BranchView:
    """A token for one machine may do this too, since its runner needs to."""
    lock_project(session, project)
    record_graph(session, project, graph)
    session.commit()
    return BranchView(name=graph.branch, head=graph.head)


@router.get("/projects/{name}/commits")
def list_commits(
    session: Database,
    project: NamedProject,
    wanted: Filter,
    paging: Paging,
    branch: Name | None = None,
) -> Page[CommitView]:
    """A branch's history, newest first. Series filters keep the commits where one has a value."""
    return listings.list_commits(session, project, wanted, branch, paging)


@router.get("/projects/{name}/commits/outside")
def count_commits_outside(
    session: Database, project: NamedProject, branch: Name | None = None
) -> OutsideCommits:
    """Their results are stored, and raise no alert."""
    return listings.commits_outside(session, project, branch)


@router.get("/projects/{name}/branches")
def list_branches(session: Database, project: NamedProject, paging: Paging) -> Page[BranchView]:
    return listings.list_branches(session, project, paging)


@router.get("/projects/{name}/releases")
def list_releases(
    session: Database, project: NamedProject, paging: Paging, branch: Name | None = None
) -> Page[ReleaseView]:
    """The tags, releases and imported labels in a branch's history, newest first."""
    return listings.list_releases(session, project, branch, paging)


@router.get("/projects/{name}/commit-names")
def list_commit_names(session: Database, project: NamedProject, paging: Paging) -> Page[NameView]:
    """Every release, imported label and tag. Of a commit's names, the first is the one to show."""
    return listings.list_commit_names(session, project, paging)


@router.get("/projects/{name}/commits/between")
def list_commits_between(
    session: Database,
    project: NamedProject,
    paging: Paging,
    good: Name,
    bad: Name,
    branch: Name | None = None,
) -> Page[CommitView]:
    """The main branch, or `branch`, after `good` and up to `bad`, newest first."""
    return listings.list_commits_between(session, project, good, bad, branch, paging)
