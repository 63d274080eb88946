from datetime import datetime

from pydantic import BaseModel, Field

from pgaswatch_server.platform.web.schemas import FromRow


class MachineView(BaseModel):
    machine: str
    config: str
    last_report: datetime = Field(
        description="When its newest run started, leaving out those of the future."
    )
    silent: bool = Field(
        description="No report for three times its usual interval, and for at least three days."
    )
    late: bool = Field(description="No report for its usual interval, or a day, and six hours.")
    commits_behind: int = Field(description="Those of the main branch after its newest measured.")


class AgentView(FromRow):
    machine: str
    config: str
    seen_at: datetime = Field(description="When it last asked for work.")
    node_hours_left: float | None = Field(description="Of that day's budget, at that time.")
    node_hours_per_day: float | None
