"""Finds the project and machine of the resource in a request's path."""

from typing import Any, NamedTuple
from uuid import UUID

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Select, SQLColumnExpression, null, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Name
from pgaswatch.system.text.validation import first_error
from pgaswatch_server.platform.core.errors import InvalidError, NotFoundError
from pgaswatch_server.platform.models.access import Member, Token
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.notes import MachineNote
from pgaswatch_server.platform.models.notifications import Destination
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.dependencies import RowId


class Owner(NamedTuple):
    project_id: int | None
    machine: str | None
    is_public: bool


class _Collection(NamedTuple):
    noun: str
    key_type: TypeAdapter[Any]
    key: SQLColumnExpression[Any]
    project_id: SQLColumnExpression[Any]
    machine: SQLColumnExpression[Any] = null()


_ID: TypeAdapter[int] = TypeAdapter(RowId)
_COLLECTIONS = {
    "/projects/{name}": _Collection("project", TypeAdapter(Name), Project.name, Project.id),
    "/runs/{id}": _Collection("run", TypeAdapter(UUID), Run.uuid, Run.project_id, Run.machine),
    "/series/{id}": _Collection("series", _ID, Series.id, Series.project_id, Series.machine),
    "/alerts/{id}": _Collection("alert", _ID, Alert.id, Alert.project_id, Alert.machine),
    "/jobs/{id}": _Collection("job", _ID, Job.id, Job.project_id, Job.machine),
    "/corrections/{id}": _Collection(
        "correction", _ID, Correction.id, Correction.project_id, Correction.machine
    ),
    "/notes/{id}": _Collection(
        "note", _ID, MachineNote.id, MachineNote.project_id, MachineNote.machine
    ),
    "/tokens/{id}": _Collection("token", _ID, Token.id, Token.project_id),
    "/destinations/{id}": _Collection("destination", _ID, Destination.id, Destination.project_id),
    "/members/{id}": _Collection("member", _ID, Member.id, Member.project_id),
}


def owner_of(session: Session, template: str, parameters: dict[str, str]) -> Owner | None:
    """None if the path names no resource that belongs to a project."""
    collection = _COLLECTIONS.get("/".join(template.removeprefix("/api/v1").split("/")[:3]))
    if collection is None:
        return None
    field, text = next(iter(parameters.items()))
    try:
        key = collection.key_type.validate_python(text)
    except ValidationError as error:
        raise InvalidError(field, first_error(error)) from None

    row: Select[Any, Any] = select(
        collection.project_id.label("project_id"), collection.machine.label("machine")
    )
    found = row.where(collection.key == key).subquery()
    is_public = select(~Project.private).where(Project.id == found.c.project_id).scalar_subquery()
    owner = session.execute(select(found, is_public)).first()
    if owner is None and field == "name":
        raise NotFoundError("project", f"there is no project '{key}'")
    if owner is None:
        raise NotFoundError(field, f"there is no {collection.noun} {key}")
    return Owner(*owner)
