from datetime import datetime

from pydantic import BaseModel, Field


class MachineView(BaseModel):
    machine: str
    config: str
    last_report: datetime = Field(
        description="When its newest run started, leaving out those of the future."
    )
    silent: bool = Field(
        description="No report for three times its usual interval, and for at least three days."
    )
