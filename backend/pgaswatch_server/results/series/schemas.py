from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue, computed_field

from pgaswatch.documents.runs import Better, Status
from pgaswatch.system.text.changes import describe_size
from pgaswatch.system.text.labels import series_label
from pgaswatch_server.history.schemas import CommitName
from pgaswatch_server.platform.web.schemas import FromRow


class SeriesView(FromRow):
    id: int
    machine: str
    config: str
    benchmark: str
    variant: str
    params: dict[str, JsonValue]
    ranks: int
    nodes: int
    metric: str
    unit: str
    better: Better

    @computed_field(description="Its name in a sentence, without machine and config.")
    def label(self) -> str:
        return series_label(vars(self))


class SeriesDetails(SeriesView):
    joined_to: int | None = Field(description="The series that has its history, after a join.")
    detectable_change: float | None = Field(
        default=None,
        description="The smallest step that its noise and threshold let the analysis find; 0.05 is"
        " 5%. Null if it is muted, or has too few commits.",
    )

    @computed_field(description="The same, in words.")
    def detectable_size(self) -> str | None:
        return describe_size(1 + self.detectable_change) if self.detectable_change else None


class Measurement(BaseModel):
    """All launches of one series at one commit, in the series' unit."""

    value: float = Field(description="The median of the launches' medians.")
    low: float = Field(description="The lowest launch median.")
    high: float = Field(description="The highest launch median.")
    launches: int
    disturbed_launches: int = Field(
        description="Included in `launches`. They count only if no launch had its own cores."
    )
    oversubscribed: bool = Field(
        description="The values are of launches with more ranks than cores."
    )

    @property
    def had_its_cores(self) -> bool:
        return not self.oversubscribed and self.disturbed_launches < self.launches


# As text, since making a UUID of each took a tenth of a long history's time.
_RunIds = list[Annotated[str, Field(json_schema_extra={"format": "uuid"})]]


class NodeKindMeasurement(Measurement):
    node_kind: str
    run_ids: _RunIds


class HistoryPoint(Measurement):
    commit: str
    commit_name: CommitName
    position: int = Field(description="The commit's place in the branch, from 0 for the oldest.")
    subject: str
    committed_at: datetime
    run_ids: _RunIds
    node_kind: str | None = Field(
        description="Null if the machine has one kind of node, or the commit ran on several."
    )
    by_node_kind: list[NodeKindMeasurement] | None = Field(
        default=None, description="If the commit ran on several kinds of node."
    )


class LaunchView(BaseModel):
    commit: str
    commit_name: CommitName
    position: int
    run_id: UUID
    started_at: datetime
    node_kind: str | None = Field(description="Null if the machine has one kind of node.")
    status: Status
    value: float | None = Field(description="The median of its samples.")
    samples: list[float]
    disturbed: bool
    oversubscribed: bool


class ScalingPoint(Measurement):
    series: SeriesView
    change: str | None = Field(default=None, description="Since `base`, in words.")


class Breakdown(Measurement):
    """Medians over the launches that give its value. Phases and levels are in seconds."""

    series: SeriesView
    control: bool
    phases: dict[str, float]
    levels: dict[str, float]
    message_sizes: dict[str, int]
    gasnet_variant: str | None = Field(
        description="For one of UPC++, the variant that would do the same on GASNet alone."
    )
    change: str | None = Field(default=None, description="Since `base`, in words.")


class SameCodeCommit(BaseModel):
    commit: str
    subject: str
    position: int


class FailedCommit(BaseModel):
    commit: str
    commit_name: CommitName
    position: int
    status: Status
    run_id: UUID
