from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue

from pgaswatch.documents.runs import Status
from pgaswatch_server.history.schemas import CommitName

RunBranch = Annotated[str, Field(description="The branch for which the run was made.")]


class BatchReceipt(BaseModel):
    stored: int
    known: int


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
    branch: RunBranch
    machine: str
    config: str
    benchmark: str
    variant: str
    params: dict[str, JsonValue]
    metric: str
    ranks: int
    nodes: int
    status: Status
    message: str


class RunSummary(BaseModel):
    id: UUID
    machine: str
    config: str
    commit: str
    commit_name: CommitName
    subject: str
    branch: RunBranch
    started_at: datetime
    failures: int = Field(description="Results that are `failed`, `wrong` or `timeout`.")
    retracted: bool


class EnvironmentChange(BaseModel):
    commit: str = Field(description="The first commit measured with the new facts.")
    position: int
    facts: dict[str, tuple[JsonValue, JsonValue]] = Field(
        description="Each one's old and new value."
    )
