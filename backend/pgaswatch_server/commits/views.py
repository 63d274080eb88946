from fastapi import APIRouter
from sqlalchemy import select

from pgaswatch.documents import CommitGraph, Name
from pgaswatch_server.access.guard import needs
from pgaswatch_server.commits.models import Branch, BranchCommit, Commit
from pgaswatch_server.commits.queries import in_history
from pgaswatch_server.commits.schemas import BranchView, CommitView
from pgaswatch_server.commits.service import record_graph
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.projects.service import lock_project
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.series.filters import Filter
from pgaswatch_server.series.models import Series
from pgaswatch_server.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["commits"])


@router.post("/projects/{name}/commits", dependencies=WAKES_WORKER, openapi_extra=needs("upload", narrows=True))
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
        measured = (
            select(Run.commit_id)
            .join_from(Series, Result)
            .join(Run, Run.id == Result.run_id)
            .where(Series.project_id == project.id, Result.status == "ok", *conditions)
        )
        query = query.where(Commit.id.in_(measured))
    return paging.fetch(
        session, query, -BranchCommit.position, lambda row: CommitView.model_validate(row.Commit)
    )


@router.get("/projects/{name}/branches")
def list_branches(session: Database, project: NamedProject, paging: Paging) -> Page[BranchView]:
    query = select(Branch).where(Branch.project_id == project.id)
    return paging.fetch(
        session, query, Branch.id, lambda row: BranchView.model_validate(row.Branch)
    )
