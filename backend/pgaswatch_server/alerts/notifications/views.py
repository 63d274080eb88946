from fastapi import APIRouter, Request, Response

from pgaswatch_server.alerts.notifications import destinations
from pgaswatch_server.alerts.notifications.feed import atom_feed, feed_alerts
from pgaswatch_server.alerts.notifications.schemas import (
    AddedDestination,
    DestinationView,
    NewDestination,
)
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.platform.web.dependencies import Database, RowId, settings_of
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["notifications"])

_ATOM = "application/atom+xml"


@router.get("/projects/{name}/destinations", openapi_extra=needs("admin"))
def list_destinations(
    session: Database, project: NamedProject, paging: Paging
) -> Page[DestinationView]:
    return destinations.list_destinations(session, project, paging)


@router.post("/projects/{name}/destinations", status_code=201)
def add_destination(
    session: Database, project: NamedProject, new: NewDestination
) -> AddedDestination:
    """The destination is notified of alerts that are raised from now on.

    If the project has one with that target and `digest_hour`, that one is changed instead.
    """
    lock_project(session, project)
    added = destinations.add_destination(session, project.id, new)
    session.commit()
    return added


@router.delete("/destinations/{id}", status_code=204)
def remove_destination(session: Database, id: RowId) -> None:
    destinations.remove_destination(session, id)
    session.commit()


@router.get(
    "/projects/{name}/feed.atom", response_class=Response, responses={200: {"content": {_ATOM: {}}}}
)
def get_feed(request: Request, session: Database, project: NamedProject) -> Response:
    """For a private project, a feed reader gives a token as the password."""
    alerts = feed_alerts(session, project)
    return Response(atom_feed(project.name, alerts, settings_of(request)), media_type=_ATOM)
