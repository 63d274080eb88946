from datetime import datetime

from pydantic import BaseModel, Field

from pgaswatch_server.alerts.schemas import AlertView


class SomeAlerts(BaseModel):
    count: int
    items: list[AlertView] = Field(description="The 20 most urgent.")


class Morning(BaseModel):
    as_of: datetime | None = Field(
        description="The `since` that skips all of this and misses nothing. Null while uploads "
        "wait for analysis."
    )
    worse: SomeAlerts = Field(description="New regressions and failures that are not settled.")
    better: SomeAlerts = Field(description="New improvements.")
    updated: SomeAlerts = Field(description="Others that recovered, or on which a job ended.")
    unconfirmed: SomeAlerts = Field(
        description="Of any age: suspects, and steps of the runtime that have no re-run's verdict."
    )
    run_count: int = Field(description="The runs that started since.")
