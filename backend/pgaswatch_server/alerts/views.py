from typing import Annotated

from fastapi import APIRouter, Depends, Response

from pgaswatch.documents.runs import Name
from pgaswatch_server.alerts import listing, service
from pgaswatch_server.alerts.schemas import AlertCounts, AlertView, ChangeView, FailedSeries
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.series.queries import get_series

router = APIRouter(tags=["alerts"])
_Filter = Annotated[listing.AlertFilter, Depends()]


@router.get("/projects/{name}/alerts")
def list_alerts(
    session: Database,
    project: NamedProject,
    paging: Paging,
    wanted: _Filter,
    suspected: bool = False,
    order: listing.Order = "newest",
) -> Page[AlertView]:
    """`suspected=true` lists instead those that have too little evidence so far.

    A withdrawn alert is listed only if someone has triaged it, and a merged one only with
    `merged_into`. By `urgency`, open and acknowledged regressions and failures come first.
    """
    return listing.list_alerts(session, project, wanted, suspected, order, paging)


@router.get("/projects/{name}/alert-counts")
def count_alerts(session: Database, project: NamedProject, wanted: _Filter) -> AlertCounts:
    """Counts the matching alerts, suspected ones too, and lists the names that they have."""
    return listing.count_alerts(session, project, wanted)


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


@router.get("/alerts/{id}/failures")
def list_alert_failures(session: Database, id: RowId, paging: Paging) -> Page[FailedSeries]:
    """The series that stopped working, each with its log."""
    return service.list_alert_failures(session, service.get_alert(session, id), paging)


@router.get("/series/{id}/changes")
def list_series_changes(
    session: Database, id: RowId, paging: Paging, branch: Name | None = None
) -> Page[ChangeView]:
    """The series' steps on the main branch, or `branch`, that belong to an alert, largest first."""
    return service.list_series_changes(session, get_series(session, id), branch, paging)
