"""A project's data other than its runs. Commits are named by hash, and ids are local."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, model_validator

from pgaswatch.documents.runs import (
    Commit,
    CommitHash,
    Count,
    Document,
    JsonObject,
    Message,
    Moment,
    Name,
    Text,
)
from pgaswatch.job_documents import JobRequest, JobResult, NodeHours
from pgaswatch_server.alerts.notes.schemas import NoteRecord
from pgaswatch_server.alerts.schemas import (
    AlertExplanation,
    Bisection,
    Cause,
    Confirmation,
    Kind,
    Origin,
    Priority,
    Shape,
    State,
)
from pgaswatch_server.alerts.triage.schemas import (
    Action,
    Assignee,
    Comment,
    Merge,
    ProjectSettings,
    SeriesSettings,
    Split,
    Ticket,
)
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.results.corrections.schemas import CorrectionRecord

Amount = Annotated[int, Field(ge=0, lt=2**31)]


class BranchRecord(Document):
    name: Name
    head: CommitHash | None
    commits: dict[CommitHash, StrictBool] = Field(
        description="Whether each was ever an ancestor of the head."
    )
    shared_with: Name | None = None
    shared_length: Amount = Field(default=0, description="It also has so many of that one's first.")


class SeriesRecord(SeriesSettings):
    id: Count
    digest: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    accepted_commit: CommitHash | None
    inherited: list[Name] = Field(default=[], description="The settings that a join gave it.")


class AlertRecord(Document):
    id: Count
    created_at: Moment
    state: State
    note: Message
    ticket: Ticket
    assignee: Assignee = ""
    is_split_off: StrictBool
    merged_into: Count | None
    origin: Origin | None = None
    confirmation: Confirmation | None
    bisection: Bisection | None
    explanation: AlertExplanation | None = None
    branch: Name | None = None
    machine: Name
    kind: Kind
    cause: Cause
    shape: Shape
    summary: Text
    priority: Priority = "normal"
    priority_reason: Text = ""
    good_commit: CommitHash
    bad_commit: CommitHash
    fixed_commit: CommitHash | None
    series_count: Amount
    min_ranks: Amount
    grows_with_scale: StrictBool
    phase: Name | None
    level: Name | None
    broken_claims: list[Name]
    suspected: StrictBool
    withdrawn: StrictBool


class _Edit(Document):
    old: Message
    new: Message


class _StateChange(Document):
    old: State
    new: State
    commit: CommitHash | None = None


class _SplitDetails(Merge, Split):
    pass


class _MergeDetails(Merge):
    series: list[Count] = Field(default=[])


_DETAILS: dict[Action, type[Document]] = {
    "state": _StateChange,
    "note": _Edit,
    "ticket": _Edit,
    "assignee": _Edit,
    "comment": Comment,
    "merge": _MergeDetails,
    "split": _SplitDetails,
}


class EventRecord(Document):
    alert_id: Count
    at: Moment
    actor: Text | None
    action: Action
    details: JsonObject

    @model_validator(mode="after")
    def _details_fit_the_action(self) -> "EventRecord":
        _DETAILS.get(self.action, Merge).model_validate(self.details)
        return self


class JobRecord(Document):
    id: Count
    alert_id: Count | None
    request: JobRequest
    created_by: Text | None
    created_at: Moment
    state: Literal["done", "failed", "cancelled"]
    agent: Text | None
    attempts: Amount
    started_at: Moment | None
    ended_at: Moment | None
    status: Text
    log: Text
    node_hours: NodeHours
    result: JobResult | None


class Records(Document):
    settings: ProjectSettings
    commits: list[Commit]
    branches: list[BranchRecord]
    releases: dict[Name, CommitHash]
    series: list[SeriesRecord]
    claims: list[Claim]
    alerts: list[AlertRecord]
    events: list[EventRecord]
    jobs: list[JobRecord] = Field(description="The jobs that have ended.")
    corrections: list[CorrectionRecord] = Field(default=[], description="Oldest first.")
    notes: list[NoteRecord] = Field(default=[])
    measured: list[CommitHash] = Field(
        default=[], description="Commits whose runs will follow, so that all are placed at once."
    )
