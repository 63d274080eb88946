from fastapi import APIRouter

from pgaswatch_server.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.access.guard import needs
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.alerts.service import get_alert, view_of
from pgaswatch_server.corrections.service import correct_direction
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.projects.schemas import ProjectView
from pgaswatch_server.series.queries import get_series
from pgaswatch_server.triage import service
from pgaswatch_server.triage.schemas import (
    EventView,
    Merge,
    ProjectSettings,
    SeriesSettingsChange,
    SeriesSettingsView,
    Split,
    Triage,
)
from pgaswatch_server.web.dependencies import WAKES_WORKER, Database, RowId
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["triage"])


@router.patch("/alerts/{id}", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def triage_alert(session: Database, actor: Actor, id: RowId, triage: Triage) -> AlertView:
    """Marking a drift `expected` also makes its newest commit the baseline for further drift."""
    alert = get_alert(session, id)
    service.apply_triage(session, alert, actor, triage)
    session.commit()
    return view_of(session, alert)


@router.post("/alerts/{id}/merge", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def merge_alerts(session: Database, actor: Actor, id: RowId, merge: Merge) -> AlertView:
    alert = get_alert(session, id)
    service.merge(session, alert, actor, merge.alert)
    session.commit()
    session.refresh(alert)
    return view_of(session, alert)


@router.post(
    "/alerts/{id}/split", status_code=201, dependencies=WAKES_WORKER, openapi_extra=needs("triage")
)
def split_alert(session: Database, actor: Actor, id: RowId, split: Split) -> AlertView:
    """Answers with the new alert, which starts with the old one's triage."""
    new = service.split(session, get_alert(session, id), actor, split.series)
    session.commit()
    session.refresh(new)
    return view_of(session, new)


@router.get("/alerts/{id}/events")
def list_alert_events(session: Database, id: RowId, paging: Paging) -> Page[EventView]:
    """Who changed what, oldest first."""
    return service.list_events(session, get_alert(session, id), paging)


@router.get("/series/{id}/settings")
def get_series_settings(session: Database, id: RowId) -> SeriesSettingsView:
    return SeriesSettingsView.model_validate(get_series(session, id), from_attributes=True)


@router.patch("/series/{id}/settings", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def configure_series(
    session: Database,
    caller: CurrentCaller,
    actor: Actor,
    id: RowId,
    settings: SeriesSettingsChange,
) -> SeriesSettingsView:
    series = get_series(session, id)
    if settings.better:
        correct_direction(session, caller, actor, series, settings.better, settings.reason)
    service.configure_series(session, series, settings)
    session.commit()
    return SeriesSettingsView.model_validate(series, from_attributes=True)


@router.patch("/projects/{name}", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def configure_project(
    session: Database, caller: CurrentCaller, project: NamedProject, settings: ProjectSettings
) -> ProjectView:
    if settings.private is not None:
        caller.require("admin", project.id)
    service.configure_project(session, project, settings)
    session.commit()
    return ProjectView.model_validate(project)
