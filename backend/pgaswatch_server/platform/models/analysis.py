from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, false, func
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class AnalysisRequest(Base):
    """Written with an upload. Deleted when its alerts are written or a full analysis is queued."""

    __tablename__ = "analysis_requests"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    # Null asks for every series of the project.
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"), index=True)
    # Without a run, it asks for the series of this machine alone.
    machine: Mapped[str | None]
    # A full analysis has rewritten changes, which now only need grouping into alerts.
    only_grouping: Mapped[bool] = mapped_column(server_default=false())


class FullAnalysis(Base):
    """A series group whose whole history is to be analysed. Any worker may take it."""

    __tablename__ = "reviews"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    machine: Mapped[str] = mapped_column(primary_key=True)
    config: Mapped[str] = mapped_column(primary_key=True)
    benchmark: Mapped[str] = mapped_column(primary_key=True)
    # The number of its series times the number of commits on the branch.
    size: Mapped[int] = mapped_column(BigInteger)
    # Null if alerts wait for it. Otherwise it follows up an incremental analysis at this time.
    due_at: Mapped[datetime | None]


class AnalysisFailure(Base):
    """A part of an analysis that raised an error. The next analysis of that part deletes it."""

    __tablename__ = "analysis_failures"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    stage: Mapped[str]
    # Where it failed, as far as that is known.
    machine: Mapped[str | None]
    config: Mapped[str | None]
    benchmark: Mapped[str | None]
    series_id: Mapped[int | None] = mapped_column(ForeignKey("series.id"))
    # Only the exception's class, since its text can quote SQL or paths. The log has the rest.
    error: Mapped[str]
    failed_at: Mapped[datetime] = mapped_column(server_default=func.now())


class StaleRange(Base):
    """Commits whose alerts may be out of date: see `platform.stale_ranges.Stale`."""

    __tablename__ = "stale_ranges"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    machine: Mapped[str | None]
    good_commit_id: Mapped[int | None]
    bad_commit_id: Mapped[int | None]
    category: Mapped[int | None]
    reach: Mapped[int | None]
