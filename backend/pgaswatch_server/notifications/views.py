from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from sqlalchemy import delete, select

from pgaswatch_server.access.guard import needs
from pgaswatch_server.alerts.models import Alert
from pgaswatch_server.alerts.service import view_of
from pgaswatch_server.notifications import service
from pgaswatch_server.notifications.feed import atom_feed
from pgaswatch_server.notifications.models import Destination
from pgaswatch_server.notifications.schemas import AddedDestination, DestinationView, NewDestination
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.refusals import InvalidError
from pgaswatch_server.web.dependencies import Database, RowId, settings_of
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["notifications"])

_ATOM = "application/atom+xml"
_ENTRIES = 50


@router.get("/projects/{name}/destinations", openapi_extra=needs("admin"))
def list_destinations(
    session: Database, project: NamedProject, paging: Paging
) -> Page[DestinationView]:
    query = select(Destination).where(Destination.project_id == project.id)
    return paging.fetch(session, query, Destination.id, lambda row: _view_of(row.Destination))


@router.post("/projects/{name}/destinations", status_code=201)
def add_destination(
    request: Request, session: Database, project: NamedProject, new: NewDestination
) -> AddedDestination:
    """It hears of the alerts that are raised from now on."""
    if new.kind == "email" and settings_of(request).mail is None:
        raise InvalidError("kind", "the server sends no mail until PGASWATCH_SMTP_URL is set")
    destination = service.add_destination(session, project.id, new)
    session.commit()
    return AddedDestination(**_view_of(destination).model_dump(), secret=destination.secret)


@router.delete("/destinations/{id}", status_code=204)
def remove_destination(session: Database, id: RowId) -> None:
    session.execute(delete(Destination).where(Destination.id == id))
    session.commit()


@router.get(
    "/projects/{name}/feed.atom", response_class=Response, responses={200: {"content": {_ATOM: {}}}}
)
def get_feed(request: Request, session: Database, project: NamedProject) -> Response:
    """For a private project, a feed reader gives a token as the password."""
    news = select(Alert).where(Alert.project_id == project.id, service.IS_NEWS)
    alerts = [
        view_of(session, it) for it in session.scalars(news.order_by(-Alert.id).limit(_ENTRIES))
    ]
    return Response(atom_feed(project.name, alerts, settings_of(request)), media_type=_ATOM)


def _view_of(destination: Destination) -> DestinationView:
    view = DestinationView.model_validate(destination, from_attributes=True)
    if destination.kind != "email":
        view.target = urlsplit(destination.target).hostname or ""
    return view
