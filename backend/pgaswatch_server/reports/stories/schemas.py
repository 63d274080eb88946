from pydantic import BaseModel, Field

from pgaswatch.statistics.history.growth import Law
from pgaswatch_server.platform.web.schemas import FromRow
from pgaswatch_server.results.series.schemas import Measurement, SeriesView


class StoryCommit(FromRow):
    hash: str
    subject: str


class StoryCell(Measurement):
    column: int = Field(description="An index into `commits`.")
    slowdown: float | None = Field(description="Against the row's base; 0.1 is 10% slower.")
    change: str | None = Field(description="The same, in words.")
    is_notable: bool = Field(description="It lies beyond the row's noise, and had its own cores.")


class StoryStep(BaseModel):
    """A change of an alert."""

    column: int
    alert_id: int
    before: float
    after: float
    change: str | None


class StoryRow(BaseModel):
    series: SeriesView
    base: float = Field(description="The median of its first commits here, before any step.")
    cells: list[StoryCell]
    steps: list[StoryStep]


class Period(BaseModel):
    """The commits between two steps."""

    first: int = Field(description="An index into `commits`, as is `last`.")
    last: int
    law: Law | None = Field(description="Of the value over the ranks. Null unless it is 90% sure.")
    probability: float | None = Field(description="That it is this law, among those tried.")
    growth: str = Field(description="The same in words, or why no law is named.")
    began: str | None = Field(description="The step with which it began, in a sentence.")
    alert_ids: list[int] = Field(description="Those of that step.")
    changes_growth: bool = Field(description="Its law surely differs from the period's before.")


class Story(BaseModel):
    commits: list[StoryCommit] = Field(description="Oldest first.")
    rows: list[StoryRow] = Field(description="By rising rank and node count.")
    periods: list[Period] = Field(description="Oldest first.")
