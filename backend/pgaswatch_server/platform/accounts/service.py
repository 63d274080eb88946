"""Issues and revokes tokens, and gives people their roles."""

import secrets
from datetime import datetime, timezone

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.access.tokens import digest_of
from pgaswatch_server.platform.accounts.schemas import (
    GrantView,
    IssuedToken,
    MemberView,
    NewMember,
    NewToken,
    TokenView,
)
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError
from pgaswatch_server.platform.models.access import Member, Token
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects.service import project_in_body
from pgaswatch_server.platform.web.paging import Page, PageRequest


def issue_token(session: Session, project: Project | None, new: NewToken) -> IssuedToken:
    if new.expires_at and new.expires_at <= datetime.now(timezone.utc):
        raise InvalidError("expires_at", "has passed already")
    same_name = select(Token.id).filter_by(name=new.name, project=project, revoked_at=None)
    if session.scalar(same_name.limit(1)):
        raise ConflictError("name", f"there is a token '{new.name}' already; revoke it first")
    # The prefix lets a secret scanner recognise a leaked token.
    secret = f"pgw_{secrets.token_hex(24)}"
    token = Token(**new.model_dump(exclude={"project"}), project=project, digest=digest_of(secret))
    session.add(token)
    session.flush()
    return IssuedToken(**token_view(token).model_dump(), token=secret)


def set_member(session: Session, project: Project | None, new: NewMember) -> Member:
    member = session.scalar(select(Member).filter_by(email=new.email, project=project).limit(1))
    member = member or Member(email=new.email, project=project)
    member.role = new.role
    session.add(member)
    return member


def token_view(token: Token) -> TokenView:
    fields = {name: getattr(token, name) for name in TokenView.model_fields}
    return TokenView.model_validate(fields | {"project": token.project and token.project.name})


def member_view(member: Member) -> MemberView:
    fields = {name: getattr(member, name) for name in MemberView.model_fields}
    return MemberView.model_validate(fields | {"project": member.project and member.project.name})


def list_tokens(
    session: Session, caller: Caller, project: str | None, paging: PageRequest
) -> Page[TokenView]:
    query = select(Token).where(caller.where("admin", Token.project_id))
    if project:
        query = query.filter_by(project=administered_project(session, caller, project))
    return paging.fetch(session, query, -Token.id, lambda row: token_view(row.Token))


def list_members(
    session: Session, caller: Caller, project: str | None, paging: PageRequest
) -> Page[MemberView]:
    query = select(Member).where(caller.where("admin", Member.project_id))
    if project:
        query = query.filter_by(project=administered_project(session, caller, project))
    return paging.fetch(session, query, Member.id, lambda row: member_view(row.Member))


def administered_project(session: Session, caller: Caller, name: str | None) -> Project | None:
    project = project_in_body(session, name) if name else None
    caller.require("admin", project.id if project else None)
    return project


def revoke_token(session: Session, token_id: int) -> None:
    token = update(Token).filter_by(id=token_id, revoked_at=None)
    session.execute(token.values(revoked_at=func.now()))


def remove_member(session: Session, member_id: int) -> None:
    session.execute(delete(Member).filter_by(id=member_id))


def grant_views(session: Session, caller: Caller) -> list[GrantView]:
    def name_of(project_id: int | None) -> str | None:
        return None if project_id is None else session.get_one(Project, project_id).name

    return [
        GrantView.model_validate(vars(grant) | {"project": name_of(grant.project_id)})
        for grant in caller.grants
    ]
