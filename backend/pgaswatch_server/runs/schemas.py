from datetime import datetime
from uuid import UUID

from pydantic import BaseModel

from pgaswatch.documents import Status


class RunReceipt(BaseModel):
    id: UUID
    results: int


class Failure(BaseModel):
    """A result without a timing, and why."""

    run_id: UUID
    started_at: datetime
    commit: str
    subject: str
    machine: str
    config: str
    benchmark: str
    variant: str
    metric: str
    ranks: int
    status: Status
    message: str
