"""Connects a project to its repository, and decides who sees what of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from secrets import token_urlsafe

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pgaswatch.client.forges import FORGES
from pgaswatch.client.forges.api import ForgeError, ForgeRefusedError
from pgaswatch.client.forges.forge import Forge
from pgaswatch.errors import InputError
from pgaswatch_server.jobs.forges.queueing import runners_of, withdraw
from pgaswatch_server.jobs.forges.schemas import ConnectionView, NewConnection, SavedConnection
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError, UpstreamError
from pgaswatch_server.platform.models.forges import Connection
from pgaswatch_server.platform.models.projects import Project

# What reading the answer of some other kind of server raises.
_UNEXPECTED_ANSWER = (LookupError, TypeError, ValueError, AttributeError)
POLL_LOCKS = 1


def forge_of(connection: Connection) -> Forge:
    return FORGES[connection.kind](connection.url, connection.repository, connection.token)


def has_figures(project: Project, connection: Connection) -> bool:
    return not (project.private and connection.is_public) or connection.publishes_figures


def connect(session: Session, project: Project, new: NewConnection) -> SavedConnection:
    """Stores only what the forge has accepted."""
    _wait_for_its_poll(session, project)
    old = session.get(Connection, project.id)
    is_same = old is not None and _place(old) == _place(new)
    # Or an admin could send somebody else's token to a server of their own.
    if not (token := new.token or (old.token if old and is_same else None)):
        raise InvalidError("token", "is needed for a new forge or repository")
    connection = Connection(**new.model_dump() | {"project_id": project.id, "token": token})
    _verify(connection)
    if not is_same:
        disconnect(session, project)
        connection.webhook_secret = token_urlsafe(32)
        # A forge gives a comment's time in whole seconds.
        connection.connected_at = datetime.now(UTC).replace(microsecond=0)
    connection = session.merge(connection)
    _resume(session, connection)
    secret = None if is_same else connection.webhook_secret
    return SavedConnection(**view_of(session, connection).model_dump(), webhook_secret=secret)


def disconnect(session: Session, project: Project) -> None:
    _wait_for_its_poll(session, project)
    withdraw(session, project.id, "the project was disconnected from its forge")
    session.execute(delete(Connection).filter_by(project_id=project.id))


def retest(session: Session, project: Project) -> ConnectionView:
    connection = connection_of(session, project)
    _verify(connection)
    _resume(session, connection)
    return view_of(session, connection)


def connection_of(session: Session, project: Project) -> Connection:
    if (connection := session.get(Connection, project.id)) is None:
        raise ConflictError("project", f"'{project.name}' is connected to no forge")
    return connection


def visible_connection(session: Session, caller: Caller, project_id: int) -> Connection | None:
    """A public project does not show a private repository to strangers."""
    connection = session.get(Connection, project_id)
    may_see = connection and (connection.is_public or caller.may("read", project_id))
    return connection if may_see else None


def view_of(session: Session, connection: Connection) -> ConnectionView:
    view = ConnectionView.model_validate(connection)
    runners = runners_of(session, connection.project_id)
    view.runners = [f"{runner.machine}/{runner.config}" for runner in runners]
    return view


@contextmanager
def asking(connection: Connection) -> Iterator[Forge]:
    """For a route. The forge's failures become the request's."""
    try:
        with forge_of(connection) as forge:
            yield forge
    except InputError as error:
        raise InvalidError("token", str(error)) from None
    except ForgeRefusedError as error:
        field = {401: "token", 403: "token", 404: "repository"}.get(error.status, "url")
        raise InvalidError(field, str(error)) from None
    except ForgeError as error:
        raise UpstreamError("url", str(error)) from None
    except _UNEXPECTED_ANSWER:
        raise InvalidError("kind", f"the server does not answer as {connection.kind}") from None


def _wait_for_its_poll(session: Session, project: Project) -> None:
    """Or what it reads of one repository would be stored as another's."""
    session.execute(select(func.pg_advisory_xact_lock(POLL_LOCKS, project.id)))


def _verify(connection: Connection) -> None:
    with asking(connection) as forge:
        account, access = forge.account, forge.access()
        if access.lacks:
            cause = f"its account, {account.name}, lacks {access.lacks} to the repository"
            raise InvalidError("token", cause)
        # A token may have fewer rights than its account.
        forge.may_write(account)
        next(forge.open_pull_requests(), None)
    connection.account, connection.is_public = account.name, access.is_public


def _resume(session: Session, connection: Connection) -> None:
    connection.due_at = connection.paused_until = func.now()
    connection.failures = 0
    session.flush()


def _place(connection: Connection | NewConnection) -> tuple[str, str, str]:
    return connection.kind, connection.url, connection.repository.lower()
