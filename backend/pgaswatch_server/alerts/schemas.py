import math
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue, computed_field

from pgaswatch.documents.code_changes import CodeChanges
from pgaswatch.documents.profiles import FunctionCost
from pgaswatch.documents.runs import Status
from pgaswatch.job_documents import Comparison, MergedCommits
from pgaswatch.system.text.changes import Difference
from pgaswatch_server.alerts.notes.schemas import NoteView
from pgaswatch_server.detection.schemas import OnNodeKind, Rate
from pgaswatch_server.history.schemas import CommitName
from pgaswatch_server.results.series.schemas import SeriesView

Kind = Literal["regression", "improvement", "failure"]
Shape = Literal["step", "stall", "drift", "claim"]
Cause = Literal["runtime", "machine", "unknown", "layout"]
State = Literal["open", "acknowledged", "expected", "false_alarm", "fixed"]
# From the highest to the lowest.
Priority = Literal["high", "normal", "low"]
ConfirmationVerdict = Literal["pending", "confirmed", "not_reproduced", "unclear"]
BuildChanges = dict[str, tuple[str | None, str | None]]


class Confirmation(BaseModel):
    """A re-run of the old and the new build, interleaved within one allocation."""

    job_id: int
    verdict: ConfirmationVerdict
    base: str
    head: str
    comparison: Comparison | None = Field(
        default=None, description="The comparison of its worst series."
    )
    code_changes: CodeChanges | None = None


class Bisection(BaseModel):
    job_id: int
    verdict: Literal["pending", "found", "unclear"]
    good_commit: str | None = None
    bad_commit: str | None = None
    skipped: list[str] = Field(default=[], description="Commits that did not build or run.")
    inside_merge: MergedCommits | None = None


class AlertExplanation(BaseModel):
    """What the alert's sentence says of it. Its job's result has the profile."""

    job_id: int
    verdict: Literal["pending", "explained", "unclear"]
    functions: list[FunctionCost] = Field(default=[], description="Where the cost grew most.")
    is_same_count: bool = Field(
        default=False, description="The time moved, and the instruction count did not."
    )


class Origin(BaseModel):
    """What an alert was about before people merged or split it."""

    kind: Kind
    shape: Shape
    cause: Cause
    good_commit: str
    bad_commit: str
    bad_subject: str


class AlertView(BaseModel):
    id: int
    project: str
    machine: str
    configs: list[str] = Field(description="Those of its series. None once it is withdrawn.")
    branch: str | None = Field(description="A release branch, or null for the main branch.")
    summary: str
    priority: Priority
    priority_reason: str
    kind: Kind
    cause: Cause = Field(
        description="`unknown` if the commit and the machine changed together, "
        "and nothing has told them apart. `layout` if the code that it can run is the same."
    )
    shape: Shape = Field(
        description="`stall` when only some samples or launches became slow, and `claim` when only "
        "a claim broke."
    )
    state: State
    note: str
    ticket: str
    assignee: str
    machine_notes: list[NoteView] = Field(
        description="The machine's notes from the time when the two commits were measured."
    )
    good_commit: str = Field(description="The last commit that is surely before the change.")
    bad_commit: str = Field(description="The first commit that is surely after it.")
    good_name: CommitName
    bad_name: CommitName
    good_subject: str
    bad_subject: str
    fixed_commit: str | None = Field(
        description="The commit at which its series recovered, if any."
    )
    fixed_name: CommitName
    runtime_changes: BuildChanges = Field(
        description="Each fact of `runtime` that differs between the two commits, old and new. "
        "Of a long text, only the words that differ. Also each run-time `default of NAME`."
    )
    dependency_changes: BuildChanges = Field(description="The same for `dependencies`.")
    series_count: int
    min_ranks: int = Field(description="The smallest rank count that moved.")
    phase: str | None = Field(description="The phase that explains most of the change.")
    level: str | None = Field(description="The multigrid level that explains most of it.")
    grows_with_scale: bool
    broken_claims: list[str]
    suspected: bool = Field(description="Too little evidence so far to be in the alert list.")
    confirmation: Confirmation | None
    bisection: Bisection | None
    explanation: AlertExplanation | None
    merged_into: int | None
    withdrawn: bool = Field(description="Later data or a force-push removed its evidence.")
    created_at: datetime


class AlertCount(BaseModel):
    kind: Kind
    state: State
    priority: Priority
    suspected: bool
    withdrawn: bool
    count: int


class AlertCounts(BaseModel):
    counts: list[AlertCount]
    machines: list[str]
    configs: list[str]
    benchmarks: list[str]
    assignees: list[str]


class FailedSeries(BaseModel):
    """A series of a failure's alert, at the first commit at which it failed."""

    series: SeriesView
    commit: str
    run_id: UUID
    status: Status
    message: str
    recovered: bool
    rate: Rate | None


class ChangeView(BaseModel):
    alert_id: int
    series: SeriesView
    branch: str | None = Field(description="A release branch, or null for the main branch.")
    kind: Kind
    shape: Shape
    good_commit: str
    bad_commit: str
    before: float = Field(
        description="The median beside the step, in the series' unit. For a stall, the geometric "
        "mean of the samples."
    )
    after: float = Field(description="For a drift, the series' steps are left out of it.")
    evidence: float = Field(description="The log odds that it is real.")
    margin: float = Field(description="Half the width of the 95% interval of ln(after / before).")
    rate: Rate | None = Field(description="For a stall.")
    node_kinds: list[OnNodeKind] = Field(description="If the series runs on unlike kinds of node.")
    pooled: bool = Field(description="Seen only in an average of many series.")
    phase: str | None
    level: str | None
    control: bool
    environment_changes: dict[str, tuple[JsonValue, JsonValue]] = Field(
        description="The old and new value of each fact that changed with the step."
    )

    @computed_field(description="The change in words.")
    def change(self) -> str | None:
        return self._difference().words()

    @computed_field(description='Such as "9% to 14% slower".')
    def interval(self) -> str | None:
        if not (self.before and self.after):
            return None
        size = abs(math.log(self.after) - math.log(self.before))
        cost = size if self.kind == "regression" else -size
        low, high = (math.expm1(min(cost + end, 700)) for end in (-self.margin, self.margin))
        return self._difference().interval(low, high)

    def _difference(self) -> Difference:
        series = self.series
        return Difference(series.unit, series.better, self.before, self.after, metric=series.metric)
