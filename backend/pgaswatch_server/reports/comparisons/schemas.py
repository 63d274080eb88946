from pydantic import BaseModel, Field, JsonValue, computed_field

from pgaswatch.documents.runs import Better
from pgaswatch.job_documents import Comparison, SeriesVerdict
from pgaswatch.statistics.experiments.coverage import Omission
from pgaswatch.system.text.changes import Difference
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.platform.web.paging import Page


class StoredComparison(Comparison):
    series_id: int | None = Field(
        description="The head's series, or the base's if it vanished. Null if no run has it."
    )
    machine: str
    config: str


class HeatCell(BaseModel):
    """A benchmark at one rank count: its worst verdict, and the largest such change."""

    benchmark: str
    ranks: int
    verdict: SeriesVerdict
    slowdown: float | None
    series_count: int
    metric: str = Field(description="Of the series with that change, as are the fields below.")
    unit: str
    better: Better
    base: float | None
    head: float | None

    @computed_field(description="The change in words.")
    def change(self) -> str | None:
        return Difference(
            self.unit, self.better, self.base, self.head, self.slowdown, self.metric
        ).words()


class RequestedCommits(BaseModel):
    """Hashes, before any was replaced with its nearest measured ancestor."""

    base: str
    head: str
    merge_base: str | None = Field(description="Null unless it replaced `base`.")


class UnlikeMachine(BaseModel):
    """A machine and config whose environment differed between the two commits' runs."""

    machine: str
    config: str
    series_count: int = Field(description="How many series have no verdict because of it.")
    facts: dict[str, tuple[JsonValue, JsonValue]] = Field(description="At the base and the head.")
    reason: str = Field(description="The same, as a sentence.")


class ComparisonPage(Page[StoredComparison]):
    """Worst first. Everything but `items` covers all pages."""

    base: NamedCommitView
    head: NamedCommitView
    requested: RequestedCommits | None = None
    notes: list[str] = Field(default=[], description="Why other commits are used, in sentences.")
    branch: str | None = Field(default=None, description="The head's. Null for the main branch.")
    job_ids: list[int] = Field(default=[], description="Those whose verdicts outrank stored runs.")
    verdicts: dict[SeriesVerdict, int]
    not_compared: dict[Omission, int] = Field(
        description="How many series of either commit are not among the items, by reason."
    )
    unlike_machines: list[UnlikeMachine]
    cells: list[HeatCell]
