from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from pgaswatch.documents.runs import Name, Run, Status
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.runs import queries
from pgaswatch_server.results.runs.schemas import EnvironmentChange, Failure, RunSummary

router = APIRouter(tags=["runs"])


@router.get("/runs/{id}")
def get_run(session: Database, id: UUID) -> Run:
    return queries.load_run(session, id)


@router.get("/projects/{name}/failures")
def list_failures(
    session: Database,
    project: NamedProject,
    paging: Paging,
    status: Annotated[list[Status] | None, Query()] = None,
) -> Page[Failure]:
    """Results without a timing, newest run first. `unsupported` ones only when asked for."""
    return queries.list_failures(session, project, status or ["failed", "wrong", "timeout"], paging)


@router.get("/projects/{name}/runs")
def list_runs(
    session: Database, project: NamedProject, paging: Paging, commit: Name | None = None
) -> Page[RunSummary]:
    """The latest upload first."""
    only = resolve(session, project, "commit", commit) if commit else None
    return queries.list_runs(session, project, only, paging)


@router.get("/projects/{name}/environment-changes")
def list_environment_changes(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name,
    config: Name = "default",
    branch: Name | None = None,
) -> Page[EnvironmentChange]:
    return paging.slice(
        queries.environment_changes(session, project, machine, config, branch),
        lambda change: change,
    )
