from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    Computed,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    false,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import UNENFORCED, Base


class Run(Base):
    __tablename__ = "runs"
    __table_args__ = (Index(None, "project_id", "machine", "config"),)

    # Millions of results refer to a run, so its key is a small integer and not the UUID.
    id: Mapped[int] = mapped_column(primary_key=True)
    uuid: Mapped[UUID] = mapped_column(unique=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    # Under their present names. The header has them as sent.
    machine: Mapped[str]
    config: Mapped[str]
    started_at: Mapped[datetime]
    batch: Mapped[UUID | None]
    # The uploaded document without its results.
    header: Mapped[dict[str, Any]] = mapped_column(JSON)
    # So that each distinct environment is read only once.
    environment_hash: Mapped[int | None] = mapped_column(
        BigInteger, Computed("hashtextextended((header -> 'environment')::text, 0)")
    )
    # The header's, in a form that can be searched.
    code: Mapped[dict[str, str]] = mapped_column(JSONB, server_default="{}")
    # False if it has no results, and only says that the code is a neighbour's.
    is_launched: Mapped[bool] = mapped_column(server_default=true())
    retraction_id: Mapped[int | None] = mapped_column(ForeignKey("corrections.id"), index=True)


class Result(Base):
    """As it counts, after corrections: see `runs.originals`."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_not_ok", "run_id", postgresql_where=text("status <> 'ok'")),
        # For joins only. Checking them took half of a COPY.
        ForeignKeyConstraint(["series_id"], ["series.id"], info=UNENFORCED),
        ForeignKeyConstraint(["run_id"], ["runs.id"], info=UNENFORCED),
    )

    # The median of the samples; null unless the status is ok.
    value: Mapped[float | None]
    # How far their mean logarithm lies above the median's.
    excess: Mapped[float] = mapped_column(server_default="0")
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


class OriginalResult(Base):
    """A result as sent, where that is not how it counts. It has the columns of `Result`."""

    __tablename__ = "original_results"

    value: Mapped[float | None]
    excess: Mapped[float] = mapped_column(server_default="0")
    series_id: Mapped[int] = mapped_column(index=True)
    run_id: Mapped[int] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    control: Mapped[bool]
    oversubscribed: Mapped[bool]
    disturbed: Mapped[bool]
    status: Mapped[str]
    samples: Mapped[list[float]] = mapped_column(ARRAY(Double))
    details: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    unit: Mapped[str]
    better: Mapped[str]


# For a query of runs alone. A retracted run has no row in `results`.
IS_IMPORTED = Run.header[("context", "imported_from")].as_string().is_not(None)
IS_NOT_RETRACTED = Run.retraction_id.is_(None)
HAS_CODE = Run.code != {}
# In this form PostgreSQL sees that the partial index serves it.
HAS_FAILED = (Result.status != "ok") & (Result.status != "unsupported")
# Only timings with dedicated cores can raise an alert or decide a verdict.
HAD_DEDICATED_CORES = ~Result.oversubscribed & ~Result.disturbed
