from typing import Any

from sqlalchemy import ARRAY, ForeignKey, Text, UniqueConstraint, false
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class Series(Base):
    __tablename__ = "series"
    __table_args__ = (UniqueConstraint("project_id", "digest"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    # Of the identifying fields, machine to metric, which together can outgrow an index entry.
    digest: Mapped[bytes]
    machine: Mapped[str]
    config: Mapped[str]
    benchmark: Mapped[str]
    variant: Mapped[str]
    params: Mapped[dict[str, Any]] = mapped_column(JSONB)
    ranks: Mapped[int]
    nodes: Mapped[int]
    metric: Mapped[str]
    unit: Mapped[str]
    better: Mapped[str]

    # Derived from the corrections. A joined series has no results: they count in the other.
    joined_to: Mapped[int | None] = mapped_column(ForeignKey("series.id"), index=True)
    # The direction that was first sent. Null unless a correction sets `better`.
    uncorrected_better: Mapped[str | None]

    # The standard deviation of its logarithm between commits, from the latest analysis.
    noise: Mapped[float | None]
    # How often it flipped between levels lately, and the typical ratio of two levels.
    switches: Mapped[int] = mapped_column(server_default="0")
    mode_ratio: Mapped[float | None]

    # People's settings. A commit is named by its hash, and counts only while it is on the branch.
    smallest_change: Mapped[float | None]
    muted: Mapped[bool] = mapped_column(server_default=false())
    baseline_commit: Mapped[str | None]
    # Where someone last accepted the series' drift.
    accepted_commit: Mapped[str | None]
    # The settings that it takes from the series that are joined to it, until someone sets them.
    inherited: Mapped[list[str]] = mapped_column(ARRAY(Text), default=list, server_default="{}")
