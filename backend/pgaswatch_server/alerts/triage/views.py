from fastapi import APIRouter

from pgaswatch_server.alerts.journal import record
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.alerts.service import get_alert, view_of
from pgaswatch_server.alerts.triage import rearranging, service, settings
from pgaswatch_server.alerts.triage.schemas import (
    BulkTriage,
    Comment,
    EventView,
    Merge,
    ProjectSettingsChange,
    SeriesSettingsChange,
    SeriesSettingsView,
    Split,
    Triage,
    TunedSeries,
)
from pgaswatch_server.platform.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.schemas import ProjectView
from pgaswatch_server.platform.web.dependencies import WAKES_WORKER, Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.corrections.service import correct_direction
from pgaswatch_server.results.series.queries import get_series

router = APIRouter(tags=["triage"])


@router.patch("/alerts/{id}", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def triage_alert(session: Database, actor: Actor, id: RowId, triage: Triage) -> AlertView:
    """Marking a drift `expected` also makes its newest commit the baseline for further drift."""
    alert = get_alert(session, id)
    service.triage_one(session, alert, actor, triage)
    session.commit()
    return view_of(session, alert)


@router.patch(
    "/projects/{name}/alerts",
    status_code=204,
    dependencies=WAKES_WORKER,
    openapi_extra=needs("triage", checks_scope_itself=True),
)
def triage_alerts(
    session: Database, caller: CurrentCaller, actor: Actor, project: NamedProject, bulk: BulkTriage
) -> None:
    """Changes all of the alerts, or none."""
    service.triage_many(session, project, caller, actor, bulk.alerts)
    session.commit()


@router.post("/alerts/{id}/comments", status_code=204, openapi_extra=needs("triage"))
def comment_on_alert(session: Database, actor: Actor, id: RowId, comment: Comment) -> None:
    """The comment becomes one of the alert's events."""
    record(session, get_alert(session, id), actor, "comment", text=comment.text)
    session.commit()


@router.post("/alerts/{id}/merge", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def merge_alerts(session: Database, actor: Actor, id: RowId, merge: Merge) -> AlertView:
    alert = get_alert(session, id)
    rearranging.merge(session, alert, actor, merge.alert)
    session.commit()
    session.refresh(alert)
    return view_of(session, alert)


@router.delete("/alerts/{id}/merge", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def unmerge_alert(session: Database, actor: Actor, id: RowId) -> AlertView:
    """Takes an absorbed alert out of the one that absorbed it, with its own id and triage."""
    alert = get_alert(session, id)
    rearranging.unmerge(session, alert, actor)
    session.commit()
    session.refresh(alert)
    return view_of(session, alert)


@router.post(
    "/alerts/{id}/split", status_code=201, dependencies=WAKES_WORKER, openapi_extra=needs("triage")
)
def split_alert(session: Database, actor: Actor, id: RowId, split: Split) -> AlertView:
    """Answers with the new alert, which has the triage of the alert that its series came from."""
    new = rearranging.split(session, get_alert(session, id), actor, split.series)
    session.commit()
    session.refresh(new)
    return view_of(session, new)


@router.get("/alerts/{id}/events")
def list_alert_events(session: Database, id: RowId, paging: Paging) -> Page[EventView]:
    """Who changed what, oldest first."""
    return service.list_events(session, get_alert(session, id), paging)


@router.get("/projects/{name}/series-settings")
def list_series_settings(
    session: Database, project: NamedProject, paging: Paging
) -> Page[TunedSeries]:
    """The series that are muted, or have a threshold or baseline of their own."""
    return settings.list_tuned_series(session, project, paging)


@router.get("/series/{id}/settings")
def get_series_settings(session: Database, id: RowId) -> SeriesSettingsView:
    return SeriesSettingsView.model_validate(get_series(session, id), from_attributes=True)


@router.patch("/series/{id}/settings", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def configure_series(
    session: Database,
    caller: CurrentCaller,
    actor: Actor,
    id: RowId,
    change: SeriesSettingsChange,
) -> SeriesSettingsView:
    series = get_series(session, id)
    if change.better:
        correct_direction(session, caller, actor, series, change.better, change.reason)
    settings.configure_series(session, series, change)
    session.commit()
    return SeriesSettingsView.model_validate(series, from_attributes=True)


@router.patch("/projects/{name}", dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def configure_project(
    session: Database, caller: CurrentCaller, project: NamedProject, change: ProjectSettingsChange
) -> ProjectView:
    if change.private is not None:
        caller.require("admin", project.id)
    settings.configure_project(session, project, change)
    session.commit()
    return ProjectView.model_validate(project)
