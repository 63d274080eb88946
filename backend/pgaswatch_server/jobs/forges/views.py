from typing import Annotated

from fastapi import APIRouter, Depends, Request
from sqlalchemy import func, select

from pgaswatch.client.forges import FORGES
from pgaswatch.documents.runs import Name
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.alerts.service import get_alert, view_of
from pgaswatch_server.jobs.forges import connections
from pgaswatch_server.jobs.forges.issues import open_issue
from pgaswatch_server.jobs.forges.listing import list_open
from pgaswatch_server.jobs.forges.schemas import (
    ConnectionView,
    NewConnection,
    PullRequestLink,
    PullRequestView,
    SavedConnection,
)
from pgaswatch_server.platform.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.errors import UnauthorisedError
from pgaswatch_server.platform.models.forges import AlertPullRequest, Connection
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import WAKES_WORKER, Database, RowId, settings_of
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["forges"])


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("/projects/{name}/forge")
def get_forge(
    session: Database, caller: CurrentCaller, project: NamedProject
) -> ConnectionView | None:
    """Null if there is none, and for a stranger if the repository is private."""
    connection = connections.visible_connection(session, caller, project.id)
    return connections.view_of(session, connection) if connection else None


@router.put("/projects/{name}/forge", dependencies=WAKES_WORKER)
def connect_forge(session: Database, project: NamedProject, new: NewConnection) -> SavedConnection:
    """Tests the token first, and posts nothing in doing so."""
    saved = connections.connect(session, project, new)
    session.commit()
    return saved


@router.delete("/projects/{name}/forge", status_code=204)
def disconnect_forge(session: Database, project: NamedProject) -> None:
    """Forgets the token, and cancels the jobs of pull requests. Comments stay."""
    connections.disconnect(session, project)
    session.commit()


@router.post("/projects/{name}/forge/test", dependencies=WAKES_WORKER)
def test_forge(session: Database, project: NamedProject) -> ConnectionView:
    """If the forge answers, a poll follows at once."""
    view = connections.retest(session, project)
    session.commit()
    return view


@router.post(
    "/projects/{name}/forge/webhook",
    status_code=204,
    dependencies=WAKES_WORKER,
    openapi_extra=needs("nothing"),
)
def take_webhook(
    request: Request, session: Database, name: Name, body: Annotated[bytes, Depends(_body)]
) -> None:
    """Only brings the next poll forward, so nothing that the body says is believed."""
    connection = session.scalar(select(Connection).join(Project).where(Project.name == name))
    if not connection or not FORGES[connection.kind].is_signed(
        request.headers, body, connection.webhook_secret
    ):
        raise UnauthorisedError("signature", "is not that of a connected project's webhook")
    connection.due_at = func.now()
    session.commit()


@router.get("/projects/{name}/pull-requests")
def list_pull_requests(
    session: Database, caller: CurrentCaller, project: NamedProject, paging: Paging
) -> Page[PullRequestView]:
    """The open ones, newest first."""
    connection = connections.visible_connection(session, caller, project.id)
    return list_open(session, connection, paging) if connection else Page(items=[], next=None)


@router.get("/alerts/{id}/pull-request")
def get_alert_pull_request(
    session: Database, caller: CurrentCaller, id: RowId
) -> PullRequestLink | None:
    """The one that brought all of the alert's commits, if one did."""
    alert = get_alert(session, id)
    ends = {"good_commit_id": alert.good_commit_id, "bad_commit_id": alert.bad_commit_id}
    link = session.scalar(select(AlertPullRequest).filter_by(alert_id=id, **ends))
    if link and link.number and connections.visible_connection(session, caller, alert.project_id):
        return PullRequestLink.model_validate(link)
    return None


@router.post("/alerts/{id}/issue", openapi_extra=needs("triage"))
def open_alert_issue(request: Request, session: Database, actor: Actor, id: RowId) -> AlertView:
    """Opens an issue with the alert's report, and makes it the alert's `ticket`."""
    alert = get_alert(session, id)
    open_issue(session, alert, actor, settings_of(request))
    session.commit()
    return view_of(session, alert)
