from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue

from pgaswatch.documents import Status
from pgaswatch_server.commits.schemas import CommitName


class RunReceipt(BaseModel):
    id: UUID
    results: int


class Failure(BaseModel):
    """A result without a timing, and why."""

    run_id: UUID
    started_at: datetime
    commit: str
    commit_name: CommitName
    subject: str
    machine: str
    config: str
    benchmark: str
    variant: str
    metric: str
    ranks: int
    status: Status
    message: str


class RunSummary(BaseModel):
    id: UUID
    machine: str
    config: str
    commit: str
    commit_name: CommitName
    subject: str
    started_at: datetime
    failures: int = Field(description="Results that are `failed`, `wrong` or `timeout`.")
    retracted: bool


class EnvironmentChange(BaseModel):
    commit: str = Field(description="The first commit measured with the new facts.")
    position: int
    facts: dict[str, tuple[JsonValue, JsonValue]] = Field(
        description="Each one's old and new value."
    )
