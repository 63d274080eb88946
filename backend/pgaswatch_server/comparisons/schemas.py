from pydantic import BaseModel, Field

from pgaswatch.job_documents import Comparison, SeriesVerdict
from pgaswatch_server.commits.schemas import NamedCommitView
from pgaswatch_server.web.paging import Page


class StoredComparison(Comparison):
    series_id: int = Field(description="The head's series.")
    machine: str
    config: str


class HeatCell(BaseModel):
    """A benchmark at one rank count: its worst verdict, and the largest such change."""

    benchmark: str
    ranks: int
    verdict: SeriesVerdict
    slowdown: float | None
    series_count: int


class ComparisonPage(Page[StoredComparison]):
    """Worst first. Everything but `items` covers all pages."""

    base: NamedCommitView
    head: NamedCommitView
    verdicts: dict[SeriesVerdict, int]
    cells: list[HeatCell]
