"""Issues and revokes tokens, and gives people their roles."""

import hashlib
import secrets
from datetime import datetime, timezone

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.access.models import Member, Token
from pgaswatch_server.access.schemas import (
    IssuedToken,
    MemberView,
    NewMember,
    NewToken,
    TokenView,
)
from pgaswatch_server.projects.models import Project
from pgaswatch_server.refusals import ConflictError, InvalidError


def digest_of(secret: str) -> bytes:
    # Tokens are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def set_token(session: Session, name: str, secret: str) -> None:
    """An admin's, for the whole server. Revokes any other of that name."""
    digest = digest_of(secret)
    earlier = update(Token).filter_by(name=name, project_id=None, revoked_at=None)
    session.execute(earlier.where(Token.digest != digest).values(revoked_at=func.now()))
    # A token that was revoked stays so.
    session.execute(
        insert(Token).values(name=name, digest=digest, role="admin").on_conflict_do_nothing()
    )


def find_token(session: Session, secret: str) -> Token | None:
    return session.scalar(select(Token).where(Token.digest == digest_of(secret)))


def issue_token(session: Session, project: Project | None, new: NewToken) -> IssuedToken:
    if new.expires_at and new.expires_at <= datetime.now(timezone.utc):
        raise InvalidError("expires_at", "has passed already")
    namesake = select(Token.id).filter_by(name=new.name, project=project, revoked_at=None)
    if session.scalar(namesake.limit(1)):
        raise ConflictError("name", f"there is a token '{new.name}' already; revoke it first")
    # The prefix lets a scanner recognise one that has leaked.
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
