from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Query, Response
from fastapi.types import DecoratedCallable
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.schemas import ProjectView
from pgaswatch_server.platform.web.dependencies import WAKES_WORKER, Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.corrections import deletion, journal, retractions, service
from pgaswatch_server.results.corrections.offers import join_offers
from pgaswatch_server.results.corrections.schemas import (
    CorrectionView,
    JoinOffer,
    NewJoin,
    NewPeriodRetraction,
    NewRename,
    NewRetraction,
)
from pgaswatch_server.results.runs.queries import get_run
from pgaswatch_server.results.series.queries import get_series

router = APIRouter(tags=["corrections"])

_TRIAGE = needs("triage")
_TRIAGE_BY_BODY = needs("triage", checks_scope_itself=True)


def _post(path: str, rule: dict[str, Any]) -> Callable[[DecoratedCallable], DecoratedCallable]:
    repeated = {"model": CorrectionView, "description": "The correction was in force already."}
    return router.post(
        path,
        status_code=201,
        dependencies=WAKES_WORKER,
        openapi_extra=rule,
        responses={200: repeated},
    )


def _saved(session: Session, response: Response, made: tuple[Correction, bool]) -> CorrectionView:
    correction, is_new = made
    session.commit()
    response.status_code = 201 if is_new else 200
    return journal.view_of(correction)


@router.get("/projects/{name}/corrections")
def list_corrections(
    session: Database, project: NamedProject, paging: Paging
) -> Page[CorrectionView]:
    """Newest first, with those that were undone."""
    return journal.list_corrections(session, project, paging)


@router.get("/runs/{id}/retraction")
def get_retraction(session: Database, id: UUID) -> CorrectionView | None:
    """Null unless the run is retracted."""
    retraction = retractions.retraction_of(session, get_run(session, id))
    return journal.view_of(retraction) if retraction else None


@_post("/runs/{id}/retraction", _TRIAGE)
def retract_run(
    session: Database, actor: Actor, response: Response, id: UUID, new: NewRetraction
) -> CorrectionView:
    return _saved(session, response, retractions.retract_run(session, id, actor, new.reason))


@router.delete("/runs/{id}/retraction", dependencies=WAKES_WORKER, openapi_extra=_TRIAGE)
def restore_run(session: Database, actor: Actor, id: UUID) -> CorrectionView:
    """The run counts again. Any that were retracted together with it stay retracted."""
    retraction = retractions.restore_run(session, id, actor)
    session.commit()
    return journal.view_of(retraction)


@_post("/projects/{name}/retractions", _TRIAGE_BY_BODY)
def retract_period(
    session: Database,
    caller: CurrentCaller,
    actor: Actor,
    response: Response,
    project: NamedProject,
    new: NewPeriodRetraction,
) -> CorrectionView:
    """Retracts the stored runs of a machine that started between two times."""
    caller.require("triage", project.id, new.machine)
    return _saved(session, response, retractions.retract_period(session, project, new, actor))


@_post("/series/{id}/join", _TRIAGE)
def join_series(
    session: Database,
    caller: CurrentCaller,
    actor: Actor,
    response: Response,
    id: RowId,
    new: NewJoin,
) -> CorrectionView:
    """The earlier series' history becomes part of this one's."""
    later = get_series(session, id)
    return _saved(session, response, service.join_series(session, caller, actor, later, new))


@_post("/projects/{name}/renames", _TRIAGE_BY_BODY)
def join_renamed(
    session: Database,
    caller: CurrentCaller,
    actor: Actor,
    response: Response,
    project: NamedProject,
    new: NewRename,
) -> CorrectionView:
    """Joins every series that has the old name to its counterpart with the new name."""
    return _saved(session, response, service.rename(session, caller, actor, project, new))


@router.get("/projects/{name}/join-offers")
def list_join_offers(session: Database, project: NamedProject, paging: Paging) -> Page[JoinOffer]:
    """Series that stopped as like ones started. The most recent come first."""
    return paging.slice(join_offers(session, project), lambda offer: offer)


@router.delete("/corrections/{id}", dependencies=WAKES_WORKER, openapi_extra=_TRIAGE)
def undo_correction(session: Database, actor: Actor, id: RowId) -> CorrectionView:
    """The record stays, with who undid it and when."""
    correction = session.get_one(Correction, id)
    service.undo(session, correction, actor)
    session.commit()
    return journal.view_of(correction)


@router.delete("/projects/{name}", openapi_extra=needs("admin"))
def delete_project(
    session: Database,
    project: NamedProject,
    confirm: Annotated[str, Query(description="The project's name, once more.")],
) -> ProjectView:
    """Deletes its runs, alerts, jobs, tokens and all else. This cannot be undone."""
    if confirm != project.name:
        raise InvalidError("confirm", f"must be the project's name, {project.name}")
    deleted = ProjectView.model_validate(project)
    deletion.delete_project(session, project)
    session.commit()
    return deleted
