from pydantic import BaseModel, Field, computed_field

from pgaswatch.statistics.releases.findings import Place, PlaceFindings
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.detection.claims.schemas import CommitVerdict
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.reports.comparisons.schemas import UnlikeMachine


class ClaimChange(BaseModel):
    name: str
    base: CommitVerdict | None
    head: CommitVerdict | None

    @computed_field(description="Its row of the report, by the columns' titles.")
    def cells(self) -> dict[str, str]:
        return self.row()

    def row(self) -> dict[str, str]:
        return {"Claim": self.name, "Before": _in_words(self.base), "After": _in_words(self.head)}


def _in_words(judged: CommitVerdict | None) -> str:
    if judged is None:
        return "not judged"
    if judged.findings:
        return f"{judged.verdict}: {judged.findings[0]}"
    has_interval = judged.low is not None and judged.high is not None
    interval = f" ({judged.low:.3g} to {judged.high:.3g})" if has_interval else ""
    return f"{judged.verdict}, {judged.speedup:.3g}×{interval}"


class PlaceReport(PlaceFindings):
    base: NamedCommitView = Field(
        description="The release or merge base, or its nearest measured ancestor."
    )
    head: NamedCommitView
    unlike_machines: list[UnlikeMachine]
    claims: list[ClaimChange]


class Report(BaseModel):
    title: str
    notes: list[str] = Field(description="What holds on every machine, such as a merge base.")
    base: NamedCommitView
    head: NamedCommitView
    places: list[PlaceReport]
    unmeasured: list[Place] = Field(description="These did not measure both sides.")
    alerts: list[AlertView] = Field(
        description="Those between the two, even if fixed since, but no suspected or false one."
    )
    document: str | None = Field(default=None, description="All of it, in the form asked for.")
