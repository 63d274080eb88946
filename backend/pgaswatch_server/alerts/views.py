from fastapi import APIRouter, Response

from pgaswatch.documents import Name
from pgaswatch_server.alerts import service
from pgaswatch_server.alerts.schemas import AlertView, ChangeView, Priority, State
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
    priority: Priority | None = None,
    suspected: bool = False,
) -> Page[AlertView]:
    """Newest first. `suspected=true` lists instead those that have too little evidence so far.

    A withdrawn alert is listed only if someone has triaged it.
    """
    return service.list_alerts(session, project, state, priority, suspected, paging)


@router.get(
    "/projects/{name}/badge.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
def get_badge(session: Database, project: NamedProject, machine: Name | None = None) -> Response:
    """Counts the open regressions and failures that the runtime caused on the main branch."""
    picture = service.project_badge(session, project, machine)
    # Otherwise the image proxy of a site such as GitHub would serve a stale badge.
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "no-cache"})


@router.get("/alerts/{id}")
def get_alert(session: Database, id: RowId) -> AlertView:
    return service.view_of(session, service.get_alert(session, id))


@router.get("/alerts/{id}/changes")
def list_alert_changes(session: Database, id: RowId, paging: Paging) -> Page[ChangeView]:
    """The steps that make up the alert: the one in its summary, and then the largest first."""
    return service.list_alert_changes(session, service.get_alert(session, id), paging)


@router.get("/series/{id}/changes")
def list_series_changes(
    session: Database, id: RowId, paging: Paging, branch: Name | None = None
) -> Page[ChangeView]:
    """The series' steps on the main branch, or `branch`, that belong to an alert, largest first."""
    return service.list_series_changes(session, get_series(session, id), branch, paging)
