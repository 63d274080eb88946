from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.platform.access.dependencies import CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.accounts import service
from pgaswatch_server.platform.accounts.schemas import (
    IssuedToken,
    MemberView,
    NewMember,
    NewToken,
    TokenView,
)
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["access"])
_ANY_ADMIN = needs("admin", checks_scope_itself=True)


@router.post("/tokens", status_code=201, openapi_extra=_ANY_ADMIN)
def issue_token(session: Database, caller: CurrentCaller, new: NewToken) -> IssuedToken:
    issued = service.issue_token(
        session, service.administered_project(session, caller, new.project), new
    )
    session.commit()
    return issued


@router.get("/tokens", openapi_extra=_ANY_ADMIN)
def list_tokens(
    session: Database, caller: CurrentCaller, paging: Paging, project: Name | None = None
) -> Page[TokenView]:
    """The tokens of `project`, or of all projects that the caller administers. Newest first."""
    return service.list_tokens(session, caller, project, paging)


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(session: Database, id: RowId) -> None:
    """Also ends the browser sessions that began with it."""
    service.revoke_token(session, id)
    session.commit()


@router.post("/members", openapi_extra=_ANY_ADMIN)
def set_member(session: Database, caller: CurrentCaller, new: NewMember) -> MemberView:
    """Gives a role to a person who signs in through OpenID Connect, or changes it."""
    member = service.set_member(
        session, service.administered_project(session, caller, new.project), new
    )
    session.commit()
    return service.member_view(member)


@router.get("/members", openapi_extra=_ANY_ADMIN)
def list_members(
    session: Database, caller: CurrentCaller, paging: Paging, project: Name | None = None
) -> Page[MemberView]:
    """The members of `project`, or of all projects that the caller administers."""
    return service.list_members(session, caller, project, paging)


@router.delete("/members/{id}", status_code=204)
def remove_member(session: Database, id: RowId) -> None:
    service.remove_member(session, id)
    session.commit()
