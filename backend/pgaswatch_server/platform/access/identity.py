"""Turns a token or a cookie into a caller."""

import secrets
from datetime import datetime, timedelta, timezone

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.roles import Caller, Grant
from pgaswatch_server.platform.access.tokens import digest_of
from pgaswatch_server.platform.models.access import Member, SignIn, Token

SIGNED_IN_FOR = timedelta(days=14)


def caller_of_token(token: Token | None) -> Caller:
    if token is None:
        return Caller(anonymous_reason="this server does not know that token")
    if token.revoked_at:
        return Caller(anonymous_reason=f"that token was revoked on {token.revoked_at:%Y-%m-%d}")
    if token.expires_at and token.expires_at <= datetime.now(timezone.utc):
        return Caller(anonymous_reason=f"that token expired on {token.expires_at:%Y-%m-%d}")
    grant = Grant(token.role, token.project_id, token.machine)
    return Caller(token.name, f"token {token.id}", (grant,))


def caller_of_person(session: Session, email: str) -> Caller:
    domain = "@" + email.rpartition("@")[2]
    roles = select(Member.role, Member.project_id).where(Member.email.in_([email, domain]))
    grants = tuple(Grant(*row) for row in session.execute(roles.order_by(Member.id)))
    return Caller(email, f"person {email}", grants)


def caller_of_cookie(session: Session, cookie: str) -> Caller:
    current = select(SignIn).where(SignIn.expires_at > func.now())
    sign_in = session.scalar(current.filter_by(digest=digest_of(cookie)))
    if sign_in is None:
        return Caller(anonymous_reason="the sign-in has ended; sign in again")
    if sign_in.email:
        return caller_of_person(session, sign_in.email)
    return caller_of_token(sign_in.token)


def start_sign_in(session: Session, *, token: Token | None = None, email: str | None = None) -> str:
    """Returns the value for the session cookie."""
    session.execute(delete(SignIn).where(SignIn.expires_at < func.now()))
    cookie, until = secrets.token_urlsafe(32), func.now() + SIGNED_IN_FOR
    session.add(SignIn(digest=digest_of(cookie), token=token, email=email, expires_at=until))
    return cookie


def end_sign_in(session: Session, cookie: str) -> None:
    session.execute(delete(SignIn).filter_by(digest=digest_of(cookie)))
