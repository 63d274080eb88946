from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ARRAY, JSON, Double, ForeignKey, ForeignKeyConstraint, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.core.database import UNENFORCED, Base


class Run(Base):
    __tablename__ = "runs"

    # Millions of results refer to a run, so its key is a small integer and not the UUID.
    id: Mapped[int] = mapped_column(primary_key=True)
    uuid: Mapped[UUID] = mapped_column(unique=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), index=True)
    commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    machine: Mapped[str]
    config: Mapped[str]
    started_at: Mapped[datetime]
    batch: Mapped[UUID | None]
    # The uploaded document without its results.
    header: Mapped[dict[str, Any]] = mapped_column(JSON)


class Result(Base):
    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_not_ok", "run_id", postgresql_where=text("status <> 'ok'")),
        # For joins only. Checking them took half of a COPY, and no run or series is ever deleted.
        ForeignKeyConstraint(["series_id"], ["series.id"], info=UNENFORCED),
        ForeignKeyConstraint(["run_id"], ["runs.id"], info=UNENFORCED),
    )

    # The median of the samples; null unless the status is ok.
    value: Mapped[float | None]
    # The mean of their better half, which the detector prefers.
    estimate: Mapped[float | None]
    series_id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int] = mapped_column(primary_key=True, index=True)
    # Its index in the run's list of results.
    position: Mapped[int]
    control: Mapped[bool]
    oversubscribed: Mapped[bool]
    disturbed: Mapped[bool] = mapped_column(server_default=false())
    status: Mapped[str]
    samples: Mapped[list[float]] = mapped_column(ARRAY(Double))
    # The fields of the result that have no column, such as phases and message.
    details: Mapped[dict[str, Any] | None] = mapped_column(JSON)


# In this form PostgreSQL sees that the partial index serves it.
HAS_FAILED = (Result.status != "ok") & (Result.status != "unsupported")
# Only timings with dedicated cores can raise an alert or decide a verdict.
HAD_DEDICATED_CORES = ~Result.oversubscribed & ~Result.disturbed
