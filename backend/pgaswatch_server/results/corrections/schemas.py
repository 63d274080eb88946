from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, StringConstraints, model_validator

from pgaswatch.documents.runs import Better, Count, Document, Moment, Name, Params, Text

Reason = Annotated[Text, StringConstraints(strip_whitespace=True, max_length=2_000)]
RenamedField = Literal["machine", "config", "benchmark", "variant", "metric"]


class NewRetraction(Document):
    reason: Annotated[Reason, StringConstraints(min_length=1)]


class Period(Document):
    machine: Name
    config: Name | None = Field(default=None, description="Default: all of the machine's.")
    start: Moment = Field(description="Compared with `started_at`. Both ends are included.")
    end: Moment

    @model_validator(mode="after")
    def _is_in_order(self) -> "Period":
        if self.end < self.start:
            raise ValueError("the end is before the start")
        return self


class NewPeriodRetraction(Period, NewRetraction):
    pass


class NewJoin(Document):
    series: Count = Field(description="The earlier series.")
    reason: Reason = ""


class Scope(Document):
    machine: Name | None = None
    config: Name | None = None
    benchmark: Name | None = None


class Rename(Document):
    field: RenamedField
    old: Name
    new: Name
    only: Scope = Field(default=Scope(), description="Leaves the other series as they are.")

    def pattern(self) -> dict[str, str]:
        """What the series that it renames have in common."""
        return {self.field: self.old, **self.only.model_dump(exclude_none=True)}

    def as_join(self) -> "Join":
        return Join.model_validate({"old": self.pattern(), "new": {self.field: self.new}})


class NewRename(Rename):
    reason: Reason = ""


class WholeName(Document):
    """What identifies a series."""

    machine: Name
    config: Name
    benchmark: Name
    variant: Name
    params: Params
    ranks: Count
    nodes: Count
    metric: Name


class Retraction(Document):
    kind: Literal["retraction"] = "retraction"
    runs: list[UUID]
    period: Period | None = Field(default=None, description="By which the runs were chosen.")


class Join(Document):
    """The series that match `old` count under their names with `new` put in."""

    kind: Literal["join"] = "join"
    old: WholeName | dict[RenamedField, Name]
    new: WholeName | dict[RenamedField, Name]

    @model_validator(mode="after")
    def _renames_one_thing(self) -> "Join":
        old, new = self.old, self.new
        if isinstance(old, dict) and isinstance(new, dict):
            if len(new) != 1 or not new.keys() <= old.keys():
                raise ValueError("`new` must have one field, which `old` has too")
        elif type(old) is not type(new):
            raise ValueError("`old` and `new` must both name a whole series, or neither")
        return self


class Direction(Document):
    kind: Literal["direction"] = "direction"
    series: WholeName
    better: Better


Details = Annotated[Retraction | Join | Direction, Field(discriminator="kind")]


class CorrectionRecord(Document):
    details: Details
    machine: Name | None = Field(description="Null if it concerns several.")
    reason: Reason
    actor: Text = Field(description="A token's name or a person's email address.")
    created_at: Moment
    undone_by: Text | None
    undone_at: Moment | None


class CorrectionView(CorrectionRecord):
    id: int
    summary: str


class SeriesPair(BaseModel):
    earlier: int
    later: int


class JoinOffer(BaseModel):
    """It has either `rename` or `series`."""

    summary: str
    series_count: int = Field(description="How many series stopped as a like one started.")
    commits_since: int = Field(description="How many commits were measured under the new name.")
    rename: Rename | None = Field(default=None, description="For `POST /projects/{name}/renames`.")
    series: SeriesPair | None = Field(default=None, description="For `POST /series/{id}/join`.")
