from pydantic import BaseModel, Field, computed_field

from pgaswatch.system.text.changes import Difference
from pgaswatch_server.results.series.schemas import SeriesView


class FamilyIndex(BaseModel):
    benchmark: str
    base: str = Field(description="The commit at which the index is 1.")
    values: list[float | None] = Field(
        description="The speed against the base at each of `commits`. Null where the family has no "
        "timing."
    )
    series_count: int
    held_count: int = Field(description="Of those, how many have no timing at the last commit.")
    new_count: int = Field(description="Series that began after the base, and so do not count.")


class MachineIndexes(BaseModel):
    machine: str
    config: str
    release: str | None = Field(description="Null if no release precedes the newest commit.")
    base: str = Field(description="The newest measured commit up to the release.")
    commits: list[str] = Field(description="Oldest first.")
    families: list[FamilyIndex]


class Contribution(BaseModel):
    series: SeriesView
    base: float
    head: float
    head_commit: str = Field(description="The newest commit at which the series has a timing.")
    factor: float = Field(description="The index is the product of its series' factors.")

    @computed_field(description="The change in words.")
    def change(self) -> str | None:
        return Difference(self.series.unit, self.series.better, self.base, self.head).words()
