from datetime import datetime

from sqlalchemy import ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pgaswatch_server.platform.core.database import Base
from pgaswatch_server.platform.models.projects import Project


class Token(Base):
    __tablename__ = "tokens"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    digest: Mapped[bytes] = mapped_column(unique=True)
    role: Mapped[str]
    # Null means every project, or every machine.
    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))
    machine: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    expires_at: Mapped[datetime | None]
    revoked_at: Mapped[datetime | None]

    project: Mapped[Project | None] = relationship(lazy="joined")


class Member(Base):
    """The role of a person who signs in through OpenID Connect."""

    __tablename__ = "members"

    id: Mapped[int] = mapped_column(primary_key=True)
    # In lower case. "@example.org" matches every email address of that domain.
    email: Mapped[str] = mapped_column(index=True)
    role: Mapped[str]
    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))

    project: Mapped[Project | None] = relationship(lazy="joined")


class SignIn(Base):
    """A browser session. Rights come from its token or member, so revoking applies at once."""

    __tablename__ = "sign_ins"

    digest: Mapped[bytes] = mapped_column(primary_key=True)
    token_id: Mapped[int | None] = mapped_column(ForeignKey("tokens.id", ondelete="CASCADE"))
    email: Mapped[str | None]
    expires_at: Mapped[datetime]

    token: Mapped[Token | None] = relationship(lazy="joined")
