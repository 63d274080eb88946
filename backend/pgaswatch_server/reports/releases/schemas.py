from typing import Literal

from pydantic import BaseModel, Field

from pgaswatch.job_documents import SeriesVerdict
from pgaswatch.statistics.experiments.coverage import Omission
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.detection.claims.schemas import CommitVerdict
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.reports.comparisons.schemas import StoredComparison, UnlikeMachine

Movement = Literal["broke", "regression", "improvement"]


class Finding(BaseModel):
    """The series of one family and scale that have the same verdict."""

    verdict: Movement
    benchmark: str
    ranks: int
    nodes: int
    series_count: int
    compared_count: int = Field(description="All compared series of that family and scale.")
    median: StoredComparison
    largest: StoredComparison
    alerts: list[int] = Field(description="Those that moved one of the series in that direction.")


class ClaimChange(BaseModel):
    name: str
    base: CommitVerdict | None
    head: CommitVerdict | None


class Place(BaseModel):
    machine: str
    config: str


class PlaceReport(Place):
    base: NamedCommitView = Field(description="The release, or its nearest measured ancestor.")
    head: NamedCommitView
    verdicts: dict[SeriesVerdict, int]
    not_compared: dict[Omission, int]
    unlike_machines: list[UnlikeMachine]
    findings: list[Finding]
    claims: list[ClaimChange]


class Report(BaseModel):
    base: NamedCommitView
    head: NamedCommitView
    places: list[PlaceReport]
    unmeasured: list[Place] = Field(description="These did not measure both sides.")
    alerts: list[AlertView] = Field(description="Those that the findings name.")
