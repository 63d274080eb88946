"""Stores and finds tokens by the hash of their secret."""

import hashlib

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.access import Token

ADMIN_NAME = "admin"


def digest_of(secret: str) -> bytes:
    # Tokens are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def set_token(session: Session, name: str, secret: str) -> None:
    """Stores an admin token for the whole server, and revokes any other of that name."""
    digest = digest_of(secret)
    earlier = update(Token).filter_by(name=name, project_id=None, revoked_at=None)
    session.execute(earlier.where(Token.digest != digest).values(revoked_at=func.now()))
    # A revoked token stays revoked.
    session.execute(
        insert(Token).values(name=name, digest=digest, role="admin").on_conflict_do_nothing()
    )


def admin_token(session: Session) -> Token | None:
    """The one that the service was started with, unless it has been revoked."""
    current = select(Token).filter_by(name=ADMIN_NAME, project_id=None, revoked_at=None)
    return session.scalar(current.limit(1))


def find_token(session: Session, secret: str) -> Token | None:
    return session.scalar(select(Token).where(Token.digest == digest_of(secret)))
