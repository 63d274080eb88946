"""Checks the role for every route. By default a GET needs `read`, and a write needs `admin`."""

from typing import Any, Literal

from fastapi import Request
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.dependencies import CurrentCaller
from pgaswatch_server.platform.access.owners import Owner, owner_of
from pgaswatch_server.platform.access.roles import Caller, Role
from pgaswatch_server.platform.core.errors import NotFoundError, UnauthorisedError
from pgaswatch_server.platform.web.dependencies import Database


def needs(role: Role | Literal["nothing"], *, checks_scope_itself: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`.

    With `checks_scope_itself`, the route checks the project or machine that its body names.
    """
    return {"x-role": role, "x-narrows": checks_scope_itself}


def guard(request: Request, session: Database, caller: CurrentCaller) -> None:
    route = request.scope["route"]
    rule = needs("read" if request.method == "GET" else "admin") | (route.openapi_extra or {})
    role = rule["x-role"]
    if role == "nothing":
        return
    if role != "read":
        caller.require_somewhere(role)

    owner = _owner_for(caller, session, request)
    if owner is None:
        if rule["x-narrows"]:
            caller.require_somewhere(role)
        else:
            caller.require(role, None)
    elif role == "read" and owner.is_public:
        return
    elif rule["x-narrows"]:
        caller.require_in_project(role, owner.project_id)
    else:
        caller.require(role, owner.project_id, owner.machine)


def _owner_for(caller: Caller, session: Session, request: Request) -> Owner | None:
    """A stranger cannot tell a private project from none, and so cannot try out names."""
    try:
        owner = owner_of(session, request.scope["route"].path, request.path_params)
    except NotFoundError as error:
        if caller.name or error.field != "project":
            raise
        owner = None
    name = request.path_params.get("name")
    if name and not caller.name and not (owner and owner.is_public):
        cause = f"there is no public project '{name}'; {caller.anonymous_reason}"
        raise UnauthorisedError("Authorization", cause)
    return owner
