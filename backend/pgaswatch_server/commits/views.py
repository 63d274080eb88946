from fastapi import APIRouter
from sqlalchemy import select, union

from pgaswatch.documents import CommitGraph, Name
from pgaswatch_server.access.guard import needs
from pgaswatch_server.commits.models import Branch, BranchCommit, Commit, Release
from pgaswatch_server.commits.queries import in_history
from pgaswatch_server.commits.revisions import hash_of
from pgaswatch_server.commits.schemas import BranchView, CommitView, NameView, ReleaseView
from pgaswatch_server.commits.service import record_graph
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.projects.service import lock_project
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.series.filters import Filter
from pgaswatch_server.series.models import Series
from pgaswatch_server.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["commits"])


@router.post(
    "/projects/{name}/commits",
    dependencies=WAKES_WORKER,
    openapi_extra=needs("upload", narrows=True),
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
    query = select(Commit).join(BranchCommit, in_history(session, project, branch))
    if conditions := wanted.conditions():
        # One probe for each commit of the page, which the planner cannot turn into a scan of all.
        measured = (
            select(Run.id)
            .join_from(Run, Result)
            .join(Series, Series.id == Result.series_id)
            .where(Series.project_id == project.id, Result.status == "ok", *conditions)
            .where(Run.commit_id == Commit.id)
        )
        query = query.where(measured.limit(1).scalar_subquery().is_not(None))
    return paging.fetch(
        session, query, -BranchCommit.position, lambda row: CommitView.model_validate(row.Commit)
    )


@router.get("/projects/{name}/branches")
def list_branches(session: Database, project: NamedProject, paging: Paging) -> Page[BranchView]:
    query = select(Branch).where(Branch.project_id == project.id)
    return paging.fetch(
        session, query, Branch.id, lambda row: BranchView.model_validate(row.Branch)
    )


@router.get("/projects/{name}/releases")
def list_releases(
    session: Database, project: NamedProject, paging: Paging, branch: Name | None = None
) -> Page[ReleaseView]:
    """The tags in a branch's history, newest first."""
    query = select(Release.name, Commit.hash.label("commit"), BranchCommit.position)
    query = query.join_from(Release, Commit).join(
        BranchCommit, in_history(session, project, branch)
    )
    rows = session.execute(query.order_by(-BranchCommit.position, Release.name)).all()
    return paging.slice(rows, ReleaseView.model_validate)


@router.get("/projects/{name}/commit-names")
def list_commit_names(session: Database, project: NamedProject, paging: Paging) -> Page[NameView]:
    """Every release, imported label and tag. Of a commit's names, the first is the one to show."""
    own = select(Commit.hash.label("commit"), Commit.is_label.label("is_label")).where(
        Commit.project_id == project.id
    )
    labels = own.add_columns(Commit.subject.label("name")).where(Commit.is_label)
    names = union(labels, own.add_columns(Release.name).join_from(Commit, Release)).subquery()
    is_shown = names.c.name == Commit.name
    query = select(names).join(
        Commit, (Commit.project_id == project.id) & (Commit.hash == names.c.commit)
    )
    rows = session.execute(query.order_by(is_shown.desc(), names.c.name, names.c.commit)).all()
    return paging.slice(rows, NameView.model_validate)


@router.get("/projects/{name}/commits/between")
def list_commits_between(
    session: Database, project: NamedProject, paging: Paging, good: Name, bad: Name
) -> Page[CommitView]:
    """The main branch after `good` and up to `bad`, newest first."""
    on_main = in_history(session, project)
    after, up_to = (
        session.scalar(select(BranchCommit.position).where(on_main, Commit.hash == end))
        for end in (hash_of(session, project, good), hash_of(session, project, bad))
    )
    query = select(Commit).join(BranchCommit, on_main)
    if after is None or up_to is None:
        return Page(items=[], next=None)
    query = query.where(BranchCommit.position > after, BranchCommit.position <= up_to)
    return paging.fetch(
        session, query, -BranchCommit.position, lambda row: CommitView.model_validate(row.Commit)
    )
