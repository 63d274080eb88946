from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pgaswatch_server.commits.models import Commit
from pgaswatch_server.database import Base
from pgaswatch_server.series.models import Series


class Alert(Base):
    """Never deleted. The worker rewrites every column but `state` and `note`, a person's triage."""

    __tablename__ = "alerts"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), index=True)
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    state: Mapped[str] = mapped_column(default="open")
    note: Mapped[str] = mapped_column(default="")
    machine: Mapped[str]
    kind: Mapped[str]
    cause: Mapped[str]
    summary: Mapped[str]
    good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    series_count: Mapped[int]
    min_ranks: Mapped[int]
    phase: Mapped[str | None]
    # The data no longer supports it. The row stays, so that its id and triage can come back.
    withdrawn: Mapped[bool]

    good: Mapped[Commit] = relationship(foreign_keys=[good_commit_id], lazy="joined")
    bad: Mapped[Commit] = relationship(foreign_keys=[bad_commit_id], lazy="joined")


class Change(Base):
    """A lasting step in one series on the main branch. Derived, and replaced by each analysis."""

    __tablename__ = "changes"

    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), primary_key=True)
    bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), primary_key=True)
    good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    # Given the noise, the step could lie anywhere between these two.
    surely_good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    surely_bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    before: Mapped[float]
    after: Mapped[float]
    p_value: Mapped[float]
    phase: Mapped[str | None]
    control: Mapped[bool]
    # {key: [old, new]} for each fact of the environment that changed with the step.
    environment_changes: Mapped[dict[str, Any]] = mapped_column(JSON)
    # Null while the evidence is too weak for an alert.
    alert_id: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)

    series: Mapped[Series] = relationship(lazy="joined")
    good: Mapped[Commit] = relationship(foreign_keys=[good_commit_id])
    bad: Mapped[Commit] = relationship(foreign_keys=[bad_commit_id])
