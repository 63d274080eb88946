from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, ForeignKey, Index, func
from sqlalchemy.orm import Mapped, column_property, mapped_column

from pgaswatch_server.platform.core.database import Base

UNFINISHED = ("queued", "running")


class Job(Base):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "project_id", "state"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[UUID] = mapped_column(default=uuid4)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    # The alert that it confirms or bisects.
    alert_id: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)
    request: Mapped[dict[str, Any]] = mapped_column(JSON)
    machine: Mapped[str]
    config: Mapped[str | None]
    priority: Mapped[int]
    # A token's name, or null for the service itself.
    created_by: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())

    state: Mapped[str] = mapped_column(default="queued")
    not_before: Mapped[datetime] = mapped_column(server_default=func.now())
    agent: Mapped[str | None]
    lease_seconds: Mapped[int] = mapped_column(default=0)
    leased_until: Mapped[datetime | None]
    attempts: Mapped[int] = mapped_column(default=0)
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]

    status: Mapped[str] = mapped_column(default="")
    log: Mapped[str] = mapped_column(default="")
    node_hours: Mapped[float] = mapped_column(default=0.0)
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # The part of a re-run's request and result that its alert needs: see `grouping.findings`.
    finding: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    reproducer: Mapped[bytes | None] = mapped_column(deferred=True)
    has_reproducer: Mapped[bool] = column_property(reproducer.is_not(None))


class ReservedCommit(Base):
    """An agent is measuring it, so no other should."""

    __tablename__ = "reserved_commits"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    machine: Mapped[str] = mapped_column(primary_key=True)
    config: Mapped[str] = mapped_column(primary_key=True)
    hash: Mapped[str] = mapped_column(primary_key=True)
    agent: Mapped[str]
    until: Mapped[datetime]
