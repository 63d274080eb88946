from fastapi import APIRouter
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from pgaswatch.documents import Name
from pgaswatch_server.access import service
from pgaswatch_server.access.dependencies import Asking
from pgaswatch_server.access.guard import needs
from pgaswatch_server.access.models import Member, Token
from pgaswatch_server.access.roles import Caller
from pgaswatch_server.access.schemas import IssuedToken, MemberView, NewMember, NewToken, TokenView
from pgaswatch_server.projects.models import Project
from pgaswatch_server.projects.service import project_in_body
from pgaswatch_server.web.dependencies import Database, RowId
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["access"])
_ANY_ADMIN = needs("admin", narrows=True)


@router.post("/tokens", status_code=201, openapi_extra=_ANY_ADMIN)
def issue_token(session: Database, caller: Asking, new: NewToken) -> IssuedToken:
    issued = service.issue_token(session, _administered(session, caller, new.project), new)
    session.commit()
    return issued


@router.get("/tokens", openapi_extra=_ANY_ADMIN)
def list_tokens(
    session: Database, caller: Asking, paging: Paging, project: Name | None = None
) -> Page[TokenView]:
    """Those of `project`, or all that the caller administers. Newest first."""
    query = select(Token).where(caller.where("admin", Token.project_id))
    if project:
        query = query.filter_by(project=_administered(session, caller, project))
    return paging.fetch(session, query, -Token.id, lambda row: service.token_view(row.Token))


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(session: Database, id: RowId) -> None:
    """Also ends the browser sessions that began with it."""
    session.execute(update(Token).filter_by(id=id, revoked_at=None).values(revoked_at=func.now()))
    session.commit()


@router.post("/members", openapi_extra=_ANY_ADMIN)
def set_member(session: Database, caller: Asking, new: NewMember) -> MemberView:
    """Gives a role to a person who signs in through OpenID Connect, or changes it."""
    member = service.set_member(session, _administered(session, caller, new.project), new)
    session.commit()
    return service.member_view(member)


@router.get("/members", openapi_extra=_ANY_ADMIN)
def list_members(
    session: Database, caller: Asking, paging: Paging, project: Name | None = None
) -> Page[MemberView]:
    """Those of `project`, or all that the caller administers."""
    query = select(Member).where(caller.where("admin", Member.project_id))
    if project:
        query = query.filter_by(project=_administered(session, caller, project))
    return paging.fetch(session, query, Member.id, lambda row: service.member_view(row.Member))


@router.delete("/members/{id}", status_code=204)
def remove_member(session: Database, id: RowId) -> None:
    session.execute(delete(Member).filter_by(id=id))
    session.commit()


def _administered(session: Session, caller: Caller, name: str | None) -> Project | None:
    project = project_in_body(session, name) if name else None
    caller.require("admin", project.id if project else None)
    return project
