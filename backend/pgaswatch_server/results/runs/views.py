from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query

from pgaswatch.documents.runs import Name, Run, Status
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.platform.web.series_filter import Filter
from pgaswatch_server.results.runs import queries
from pgaswatch_server.results.runs.same_code import results_at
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
    wanted: Filter,
    status: Annotated[list[Status] | None, Query()] = None,
    commit: Name | None = None,
    after: Name | None = None,
    branch: Name | None = None,
) -> Page[Failure]:
    """Results without a timing, newest run first. `unsupported` ones only when asked for.

    They can be limited to one `commit`, or to those `after` one on the main branch or `branch`.
    """
    conditions = wanted.conditions()
    if commit:
        conditions.append(results_at(session, resolve(session, project, "commit", commit)))
    if after:
        last = resolve(session, project, "after", after)
        conditions.append(queries.later_on_branch(session, project, last, branch))
    statuses = status or ["failed", "wrong", "timeout"]
    return queries.list_failures(session, project, statuses, conditions, paging)


@router.get("/projects/{name}/runs")
def list_runs(
    session: Database,
    project: NamedProject,
    paging: Paging,
    wanted: Annotated[queries.RunFilter, Depends()],
    order: queries.RunOrder = "uploaded",
) -> Page[RunSummary]:
    """The latest upload first, or the latest start."""
    return queries.list_runs(session, project, wanted, order, paging)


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
