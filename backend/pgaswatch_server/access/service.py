import hashlib

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.access.models import Token


def _digest(secret: str) -> bytes:
    # Tokens are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def set_token(session: Session, name: str, secret: str) -> None:
    """Replaces, and so revokes, any earlier token of that name."""
    session.execute(
        insert(Token)
        .values(name=name, digest=_digest(secret))
        .on_conflict_do_update(index_elements=[Token.name], set_={"digest": _digest(secret)})
    )


def token_name(session: Session, secret: str) -> str | None:
    return session.scalar(select(Token.name).where(Token.digest == _digest(secret)))
