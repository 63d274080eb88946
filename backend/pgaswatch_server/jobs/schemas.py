from datetime import date, datetime

from pydantic import BaseModel, Field

from pgaswatch.job_documents import JobRequest, JobResult, JobState, JobVerdict


class JobSummary(JobRequest):
    id: int
    state: JobState
    status: str = Field(description="What it is doing, or how it ended, in one line.")
    verdict: JobVerdict | None
    alert_id: int | None = Field(description="The alert that it confirms, bisects or explains.")
    agent: str | None
    attempts: int
    node_hours: float
    created_by: str | None = Field(description="Null when the service queued it.")
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None


class JobView(JobSummary):
    log: str = Field(description="The last lines of the job's log.")
    result: JobResult | None
    has_reproducer: bool


class Usage(BaseModel):
    day: date
    machine: str
    measuring: float = Field(description="Node-hours of runs.")
    rerunning: float = Field(description="Node-hours of comparisons and bisections.")
