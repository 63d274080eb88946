import math
from datetime import datetime
from typing import Any

from sqlalchemy import ARRAY, JSON, BigInteger, ColumnElement, ForeignKey, Text, false, func
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pgaswatch_server.platform.core.database import Base
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.series import Series


class Alert(Base):
    """Never deleted, so that its id and its triage outlive every analysis."""

    __tablename__ = "alerts"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), index=True)
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    # When it last ceased to be suspected or withdrawn, if it ever did.
    raised_at: Mapped[datetime | None]
    # A release branch. Null for the main branch.
    branch: Mapped[str | None]

    # Triage.
    state: Mapped[str] = mapped_column(default="open")
    note: Mapped[str] = mapped_column(default="")
    ticket: Mapped[str] = mapped_column(default="")
    assignee: Mapped[str] = mapped_column(default="", server_default="")
    # Created by a manual split, so the analysis never matches it to a candidate.
    is_split_off: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)

    # While it is merged or split, what the analysis matches it by: see `alerts.schemas.Origin`.
    origin: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    # Derived from the re-run jobs of its series: see `alerts.schemas`.
    confirmation: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    bisection: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    explanation: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    # Rewritten by the analysis.
    machine: Mapped[str]
    kind: Mapped[str]
    cause: Mapped[str]
    shape: Mapped[str]
    summary: Mapped[str]
    priority: Mapped[str] = mapped_column(server_default="normal")
    priority_reason: Mapped[str] = mapped_column(server_default="")
    # The cause lies after the good commit, up to and including the bad one.
    good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    fixed_commit_id: Mapped[int | None] = mapped_column(ForeignKey("commits.id"), index=True)
    series_count: Mapped[int]
    min_ranks: Mapped[int]
    grows_with_scale: Mapped[bool]
    phase: Mapped[str | None]
    level: Mapped[str | None]
    broken_claims: Mapped[list[str]] = mapped_column(ARRAY(Text))
    # {name: [old, new]} for each fact that differs between the good build and the bad one.
    runtime_changes: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
    dependency_changes: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
    suspected: Mapped[bool]
    withdrawn: Mapped[bool]

    good: Mapped[Commit] = relationship(foreign_keys=[good_commit_id], lazy="joined")
    bad: Mapped[Commit] = relationship(foreign_keys=[bad_commit_id], lazy="joined")
    fixed_by: Mapped[Commit | None] = relationship(foreign_keys=[fixed_commit_id], lazy="joined")

    @hybrid_property
    def is_triaged(self) -> bool:
        has_text = (self.note != "") | (self.ticket != "") | (self.assignee != "")
        return (self.state != "open") | has_text


# Each refers to a job by its id.
RERUN_FIELDS = ("confirmation", "bisection", "explanation")
INNOCENT_CAUSES = ("machine", "layout")
# A regression or failure that has enough evidence, and of which the commits are not cleared.
BLAMES_THE_RUNTIME = (
    ~Alert.withdrawn
    & ~Alert.suspected
    & Alert.merged_into.is_(None)
    & (Alert.kind != "improvement")
    & Alert.cause.not_in(INNOCENT_CAUSES)
)


class Change(Base):
    """What happened to one series on one branch. Derived, and replaced by the analysis."""

    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), index=True)
    branch: Mapped[str | None]
    kind: Mapped[str]
    shape: Mapped[str]
    good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    # The range of commits in which the change could lie, given the noise.
    surely_good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    surely_bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)
    returned_commit_id: Mapped[int | None] = mapped_column(ForeignKey("commits.id"), index=True)
    # Medians in the series' unit, or geometric means for a stall. Null for a failure or a claim.
    before: Mapped[float | None]
    after: Mapped[float | None]
    # A drift's `after` is what the value would be without the series' steps.
    excludes_steps: Mapped[bool] = mapped_column(default=False, server_default=false())
    # The absolute logarithm of the ratio, and half the width of its 95% interval.
    size: Mapped[float] = mapped_column(default=0.0)
    margin: Mapped[float] = mapped_column(default=0.0, server_default="0")
    # The parts of the size that the controls also show, and that a new layout could explain.
    machine_size: Mapped[float] = mapped_column(default=0.0)
    layout_size: Mapped[float] = mapped_column(default=0.0, server_default="0")
    # How much of the size an anchor shows between the batches on its two sides, if one was in both.
    anchor_size: Mapped[float | None]
    # The code that its benchmark can run is the same on both sides.
    is_same_code: Mapped[bool] = mapped_column(default=False, server_default=false())
    # For a stall or a failure: see `detection.schemas.Rate`.
    rate: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # If the series runs on unlike kinds of node: see `detection.schemas.OnNodeKind`.
    node_kinds: Mapped[list[dict[str, Any]]] = mapped_column(
        JSON, default=list, server_default="[]"
    )
    # The log odds that the change is real.
    evidence: Mapped[float]
    # Detected only in the average of many series. The size is that of the average.
    pooled: Mapped[bool] = mapped_column(default=False)
    # The launches of one batch show it clearly enough for an alert.
    in_batch: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Large and recent: shown as suspected while the evidence is too weak for an alert.
    fresh: Mapped[bool] = mapped_column(default=False)
    phase: Mapped[str | None]
    level: Mapped[str | None]
    claim: Mapped[str | None]
    # What went wrong, for a failure or a claim.
    message: Mapped[str | None]
    control: Mapped[bool]
    # {key: [old, new]} for each fact of the environment that changed with the step.
    environment_changes: Mapped[dict[str, Any]] = mapped_column(JSON)
    # A later launch was fast without the hosts that `environment_changes` names.
    is_host_proven: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Null while the evidence is too weak for an alert.
    alert_id: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)
    # The alert's summary describes this change.
    is_headline: Mapped[bool] = mapped_column(default=False, server_default=false())

    series: Mapped[Series] = relationship(lazy="joined")
    good: Mapped[Commit] = relationship(foreign_keys=[good_commit_id])
    bad: Mapped[Commit] = relationship(foreign_keys=[bad_commit_id])

    @hybrid_property
    def is_intermittent(self) -> bool:
        """A stall, or a failure of only some launches."""
        return bool(self.rate and self.rate["in_launches"])

    @is_intermittent.inplace.expression
    @classmethod
    def _is_intermittent(cls) -> ColumnElement[bool]:
        rate: ColumnElement[str] = cls.rate[("in_launches", "rate")].as_string()
        return rate.is_not(None)

    @hybrid_property
    def is_recovery(self) -> bool:
        """A fresh step that may undo a regression."""
        return (self.kind == "improvement") & (self.shape == "step") & self.fresh

    @property
    def least_size(self) -> float:
        """The lower end of what the commit itself did."""
        return self.size - self.margin - self.machine_size - self.layout_size

    @property
    def own_factor(self) -> float:
        """The larger value over the smaller, beyond what the controls also show."""
        return math.exp(min(self.size - self.machine_size, 700))
