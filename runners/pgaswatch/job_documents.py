"""What an agent and the server say to each other about jobs. A job is data, never a command."""

from operator import not_
from typing import Annotated, Literal
from uuid import UUID

from pydantic import (
    AfterValidator,
    Base64Bytes,
    Field,
    StringConstraints,
    ValidationInfo,
    computed_field,
    field_validator,
    model_validator,
)

from pgaswatch.documents.amounts import is_exact
from pgaswatch.documents.code_changes import CodeChanges
from pgaswatch.documents.counts import is_count
from pgaswatch.documents.profiles import MAX_CHANGED_FILES, ChangedFile, Profile
from pgaswatch.documents.runs import (
    Better,
    Commit,
    CommitHash,
    Count,
    Document,
    Message,
    Name,
    Params,
)
from pgaswatch.documents.sizes import Size
from pgaswatch.system.text.changes import Difference
from pgaswatch.system.text.labels import series_label

MAX_REPRODUCER_BYTES = 2 * 2**20

JobKind = Literal["run", "compare", "bisect", "explain"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]
SeriesVerdict = Literal["broke", "regression", "improvement", "unclear", "unchanged"]
JobVerdict = Literal[SeriesVerdict, "measured", "found"]


def _within_the_limit(archive: bytes) -> bytes:
    if len(archive) > MAX_REPRODUCER_BYTES:
        raise ValueError(f"over the limit of {MAX_REPRODUCER_BYTES >> 20} MiB")
    return archive


Fraction = Annotated[float, Field(allow_inf_nan=False)]
Level = Annotated[float, Field(allow_inf_nan=False, ge=0)]
NodeHours = Annotated[float, Field(allow_inf_nan=False, ge=0, le=1e9)]
Names = Annotated[list[Name], Field(min_length=1, max_length=200)]
Archive = Annotated[Base64Bytes, AfterValidator(_within_the_limit)]


class SeriesName(Document):
    """A series of the job's project, machine and config."""

    benchmark: Name
    variant: Name = "default"
    params: Params = Field(default={})
    ranks: Count = 1
    nodes: Count = 1
    metric: Name

    @property
    def is_count(self) -> bool:
        return is_count(self.metric, self.params)

    @property
    def is_exact(self) -> bool:
        """Whether it repeats so closely that it needs no rank test."""
        return self.is_count or is_exact(self.benchmark, self.metric)

    def label(self) -> str:
        return series_label(dict(self))


def _is_none(value: object) -> bool:
    return value is None


class Intermittency(Document):
    """A failure or a stall, which is judged by how many launches it hits."""

    rate: Annotated[Fraction, Field(gt=0, le=1)] = Field(description="The share of the launches.")
    slower_by: Annotated[Fraction, Field(gt=0)] | None = Field(
        default=None,
        description="A launch is hit if the geometric mean of its samples is this much slower "
        "than a usual launch's median. Null if it is hit by failing.",
    )


class Suspect(Document):
    series: SeriesName
    slowdown: Annotated[Fraction, Field(ge=0)] = Field(description="As seen so far; 0.12 is 12%.")
    intermittent: Intermittency | None = Field(default=None, exclude_if=_is_none)

    @model_validator(mode="after")
    def _has_a_symptom(self) -> "Suspect":
        if not (self.slowdown or self.intermittent):
            raise ValueError("a slowdown must be above 0, unless it is intermittent")
        return self


class JobRequest(Document):
    kind: JobKind
    project: Name
    machine: Name
    config: Name | None = Field(default=None, description="Default: whichever asks first.")
    head: Name = Field(description="A hash, branch or tag.")
    base: Name | None = Field(default=None, validate_default=True)
    priority: Annotated[int, Field(ge=-1000, le=1000)] = Field(
        default=0, description="Higher goes first."
    )
    families: Names | None = Field(default=None, description="Some of the runner's own.")
    variants: Names | None = None
    ranks: Annotated[list[Count], Field(min_length=1, max_length=200)] | None = None
    size: Size | None = Field(default=None, description="No larger than the runner's own.")
    suspects: Annotated[list[Suspect], Field(max_length=200)] = Field(
        default=[], description="Judge only these series."
    )
    pull_request: Count | None = Field(
        default=None,
        exclude_if=_is_none,
        description="The one that `head` belongs to. Only a comment on it queues such a job.",
    )

    @field_validator("base")
    @classmethod
    def _only_where_it_has_a_meaning(cls, base: str | None, info: ValidationInfo) -> str | None:
        kind = info.data.get("kind")
        if kind == "run" and base is not None:
            raise ValueError("a run job measures 'head' alone, and takes no base")
        if kind not in (None, "run") and base is None:
            raise ValueError(f"{'an' if kind == 'explain' else 'a'} {kind} job needs a base")
        return base


class Comparison(Document):
    """One series at two commits. A slowdown of 0.12 is 12% worse, and one below 0 is better."""

    series: SeriesName
    unit: Message
    better: Better
    verdict: SeriesVerdict
    base: Level | None = Field(default=None, description="The median launch, in `unit`.")
    head: Level | None = None
    slowdown: Fraction | None = None
    low: Fraction | None = Field(default=None, description="The slowdown's interval, at 95%.")
    high: Fraction | None = None
    launches: Annotated[int, Field(ge=0)] = Field(default=0, description="Of each commit.")
    message: Message | None = Field(default=None, description="How it broke or stalls.")
    intermittent: Intermittency | None = Field(default=None, exclude_if=_is_none)

    @model_validator(mode="before")
    @classmethod
    def _is_worded_anew(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if name not in ("change", "interval")}

    @computed_field(description='Such as "12% slower", "1.5× faster" or "fell to 0".')
    def change(self) -> str | None:
        return self.difference().words()

    @computed_field(description='Such as "9% to 14% slower".')
    def interval(self) -> str | None:
        return self.difference().interval(self.low, self.high)

    def difference(self) -> Difference:
        return Difference(
            self.unit, self.better, self.base, self.head, self.slowdown, self.series.metric
        )

    def as_suspect(self) -> Suspect:
        slowdown = abs(self.slowdown or 0)
        return Suspect(series=self.series, slowdown=slowdown, intermittent=self.intermittent)

    def describe(self) -> str:
        """The change with its interval, which an exact count does not need."""
        if self.intermittent:
            return (self.message or "").partition("\n")[0]
        change = self.difference().words() or "not compared"
        interval = self.difference().interval(self.low, self.high)
        near, _, far = (interval or "").partition(" to ")
        is_a_point = self.series.is_exact and far.startswith(near)
        return f"{change} ({interval})" if interval and not is_a_point else change


class MergedCommits(Document):
    """Where a bisection ended among the commits that a merge brought in."""

    good: Commit
    bad: Commit
    count: Count = Field(description="How many commits it could be, up to and including `bad`.")


class Explanation(Document):
    """Why one series moved."""

    series: SeriesName
    instructions: Comparison | None = Field(
        default=None, description="The count of a timed series' operation, if it can be counted."
    )
    profile: Profile | None = None
    why_no_profile: Message | None = None
    changed_files: list[ChangedFile] = Field(
        default=[], max_length=MAX_CHANGED_FILES, description="The most changed first."
    )
    changed_file_count: Annotated[int, Field(ge=0)] = 0


class JobResult(Document):
    verdict: JobVerdict
    summary: Message
    base: CommitHash | None = None
    head: CommitHash
    comparisons: list[Comparison] = Field(default=[], description="The worst first.")
    good_commit: CommitHash | None = Field(default=None, description="Where a bisection ended.")
    bad_commit: CommitHash | None = None
    skipped: list[CommitHash] = Field(default=[], description="They did not build or run.")
    run_ids: list[UUID] = Field(default=[], description="What a run job measured.")
    inside_merge: MergedCommits | None = Field(
        default=None, description="If `bad_commit` is a merge whose branch shows the slowdown."
    )
    code_changes: CodeChanges | None = Field(
        default=None, description="For the series that moved most, or that was suspected."
    )
    explanation: Explanation | None = None
    report: Message | None = Field(default=None, description="Markdown, for an issue tracker.")


class FinishedJob(Document):
    """What a command found by itself, uploaded to be shared."""

    key: UUID = Field(description="The same key again stores nothing new.")
    request: JobRequest
    result: JobResult
    node_hours: NodeHours = 0
    reproducer: Archive | None = None


class AgentIdentity(Document):
    machine: Name
    config: Name
    agent: Name = Field(description="The same after a restart, and another for each agent.")


class LeaseRequest(AgentIdentity):
    seconds: Annotated[int, Field(ge=1, le=86_400)] = Field(
        default=300, description="Without a report for this long, the job is queued again."
    )
    kinds: list[JobKind] = Field(
        default=["run", "compare", "bisect"], description="The kinds that the agent knows."
    )
    judges_rates: bool = Field(default=False, description="It knows `intermittent` suspects.")
    node_hours_left: NodeHours | None = Field(default=None, description="Of today's budget.")
    node_hours_per_day: NodeHours | None = None
    builds_pull_requests: bool = Field(
        default=False, exclude_if=not_, description="Its config has `agent.pull_requests`."
    )


class LeasedJob(Document):
    id: int
    key: UUID = Field(description="Unlike `id`, no other server's job has it.")
    request: JobRequest


class Lease(Document):
    job: LeasedJob | None
    analysing: bool = Field(description="Uploads still wait for analysis, which may bring a job.")


class Report(Document):
    agent: Name
    state: Literal["running", "queued", "done", "failed"] = Field(
        description="`queued` hands the job back for an hour."
    )
    status: Annotated[Message, StringConstraints(max_length=2_000)] = ""
    log: Message = ""
    node_hours: NodeHours = 0
    reproducer: Archive | None = None
    result: JobResult | None = Field(default=None, validate_default=True)

    @field_validator("result")
    @classmethod
    def _comes_with_done(cls, result: JobResult | None, info: ValidationInfo) -> JobResult | None:
        if (result is None) == (info.data.get("state") == "done"):
            raise ValueError("a report has a result exactly when its state is 'done'")
        return result


class Reservation(AgentIdentity):
    """Replaces the agent's earlier one."""

    commits: Annotated[list[CommitHash], Field(max_length=1_000)]


class Coverage(Document):
    granted: list[CommitHash] = Field(description="Those asked for that nobody else has.")
    taken: list[CommitHash] = Field(description="Measured, or reserved by another agent.")
