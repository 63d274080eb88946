from datetime import datetime
from typing import Literal

from pydantic import Field

from pgaswatch_server.web.schemas import FromRow

Stage = Literal["changes", "alerts", "project"]


class AnalysisFailureView(FromRow):
    stage: Stage = Field(description="Finding `changes`, writing `alerts`, or the whole `project`.")
    machine: str | None
    config: str | None
    benchmark: str | None
    series_id: int | None
    error: str = Field(description="The kind of error. The worker's log has the details.")
    failed_at: datetime
