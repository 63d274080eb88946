from fastapi import APIRouter, Response
from sqlalchemy import func, select

from pgaswatch.documents import Name
from pgaswatch_server.alerts import service
from pgaswatch_server.alerts.badge import badge
from pgaswatch_server.alerts.models import BLAMES_THE_RUNTIME, Alert, Change
from pgaswatch_server.alerts.schemas import AlertView, ChangeView, State
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.series.models import Series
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


@router.get(
    "/projects/{name}/badge.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
def get_badge(session: Database, project: NamedProject, machine: Name | None = None) -> Response:
    """Counts the open regressions and failures that the runtime caused."""
    place = {"project_id": project.id, **({"machine": machine} if machine else {})}
    alerts = select(func.count(Alert.id)).filter_by(**place, state="open")
    count = session.execute(alerts.where(BLAMES_THE_RUNTIME)).scalar_one()
    has_results = session.execute(select(select(Series).filter_by(**place).exists())).scalar_one()
    picture = badge(count, has_results=has_results)
    # A forge's image proxy would otherwise keep yesterday's.
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "no-cache"})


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
