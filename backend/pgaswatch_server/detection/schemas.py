from datetime import datetime
from typing import Literal

from pydantic import Field, computed_field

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


class UnstableSeries(SeriesView):
    switches: int = Field(description="How often it changed mode in its newest 150 commits.")
    mode_ratio: float = Field(description="The higher value over the lower, in a typical switch.")

    @computed_field(description="The same, in words.")
    def mode_gap(self) -> str:
        return describe_size(self.mode_ratio)
