from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, false, func
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.database import Base


class AnalysisRequest(Base):
    """Written with an upload, and deleted with the alerts or reviews that take it further."""

    __tablename__ = "analysis_requests"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    # Null asks for every series of the project.
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"))
    # Asks for no series: a review has rewritten changes, which must be grouped into alerts.
    only_grouping: Mapped[bool] = mapped_column(server_default=false())


class Review(Base):
    """A family whose whole history is to be analysed. Workers share these among themselves."""

    __tablename__ = "reviews"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    machine: Mapped[str] = mapped_column(primary_key=True)
    config: Mapped[str] = mapped_column(primary_key=True)
    benchmark: Mapped[str] = mapped_column(primary_key=True)
    # Its series times the branch's commits.
    size: Mapped[int] = mapped_column(BigInteger)
    # Null when alerts wait for it. Otherwise it only follows up a quick look, at this time.
    due_at: Mapped[datetime | None]


class AnalysisFailure(Base):
    """A part of an analysis that raised an error. The next analysis of that part deletes it."""

    __tablename__ = "analysis_failures"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    stage: Mapped[str]
    # As much of its place as is known.
    machine: Mapped[str | None]
    config: Mapped[str | None]
    benchmark: Mapped[str | None]
    series_id: Mapped[int | None] = mapped_column(ForeignKey("series.id"))
    # Only the exception's class, since its text can quote SQL or paths. The log has the rest.
    error: Mapped[str]
    failed_at: Mapped[datetime] = mapped_column(server_default=func.now())
