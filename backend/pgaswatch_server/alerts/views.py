from fastapi import APIRouter
from sqlalchemy import select

from pgaswatch_server.alerts import service
from pgaswatch_server.alerts.models import Alert, Change
from pgaswatch_server.alerts.schemas import AlertView, ChangeView, State
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.series.queries import get_series
from pgaswatch_server.web.dependencies import Database, RowId
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["alerts"])


@router.get("/projects/{name}/alerts")
def list_alerts(
    session: Database,
    project: NamedProject,
    paging: Paging,
    state: State | None = None,
    suspected: bool = False,
) -> Page[AlertView]:
    """Newest first. `suspected=true` lists instead what is not borne out yet.

    A withdrawn alert is listed only if someone has triaged it.
    """
    return service.list_alerts(session, project, state, suspected, paging)


@router.get("/alerts/{id}")
def get_alert(session: Database, id: RowId) -> AlertView:
    return service.view_of(session, service.get_alert(session, id))


@router.get("/alerts/{id}/changes")
def list_alert_changes(session: Database, id: RowId, paging: Paging) -> Page[ChangeView]:
    """The steps that make up the alert, largest first."""
    alert = service.get_alert(session, id)
    return service.list_changes(session, Change.alert_id == alert.id, paging)


@router.get("/series/{id}/changes")
def list_series_changes(session: Database, id: RowId, paging: Paging) -> Page[ChangeView]:
    """The series' steps on the main branch that belong to an alert, largest first."""
    series = get_series(session, id)
    raised = select(Alert.id).where(Alert.project_id == series.project_id, ~Alert.suspected)
    which = (Change.series_id == series.id) & Change.alert_id.in_(raised)
    return service.list_changes(session, which, paging)
