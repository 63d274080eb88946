from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from pgaswatch.job_documents import Intermittency
from pgaswatch.system.text.changes import describe_size
from pgaswatch_server.platform.web.schemas import FromRow
from pgaswatch_server.results.series.schemas import SeriesView

Stage = Literal["changes", "alerts", "project"]


class AnalysisFailureView(FromRow):
    stage: Stage = Field(description="Finding `changes`, writing `alerts`, or the whole `project`.")
    machine: str | None
    config: str | None
    benchmark: str | None
    series_id: int | None
    error: str = Field(description="The kind of error. The worker's log has the details.")
    failed_at: datetime


class Rate(BaseModel):
    """How many samples or launches are slow or fail, of how many, on each side of a change."""

    of: Literal["samples", "launches"]
    before: tuple[int, int]
    after: tuple[int, int]
    factor: float | None = Field(default=None, description="How much slower the slow ones are.")
    in_launches: Intermittency | None = Field(default=None, description="What a re-run looks for.")

    @property
    def share(self) -> float:
        return self.after[0] / self.after[1]


class OnNodeKind(BaseModel):
    """The medians beside a step on one kind of node."""

    name: str
    before: float
    after: float
    has_moved: bool


class UnstableSeries(SeriesView):
    switches: int = Field(description="How often it flipped in its newest 120 commits.")
    mode_ratio: float = Field(description="The higher value over the lower, in a typical flip.")

    @computed_field(description="The same, in words.")
    def mode_gap(self) -> str:
        return describe_size(self.mode_ratio)
