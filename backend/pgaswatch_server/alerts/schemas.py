from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from pgaswatch.documents import Document, Message
from pgaswatch_server.series.schemas import SeriesView

Kind = Literal["regression", "improvement"]
Cause = Literal["runtime", "machine"]
State = Literal["open", "acknowledged", "expected", "false_alarm", "fixed"]


class AlertView(BaseModel):
    id: int
    project: str
    machine: str
    summary: str
    kind: Kind
    cause: Cause
    state: State
    note: str
    good_commit: str = Field(description="The last commit measured before the change.")
    bad_commit: str = Field(description="The first commit measured after it.")
    good_subject: str
    bad_subject: str
    series_count: int
    min_ranks: int = Field(description="The smallest rank count that moved.")
    phase: str | None = Field(description="The phase that explains most of the change.")
    withdrawn: bool = Field(description="Later data or a force-push took its evidence away.")
    created_at: datetime


class Triage(Document):
    """A field that is left out stays as it is."""

    state: State | None = None
    note: Message | None = None


class ChangeView(BaseModel):
    alert_id: int
    series: SeriesView
    kind: Kind
    good_commit: str
    bad_commit: str
    before: float = Field(description="The level before the step, in the series' unit.")
    after: float
    p_value: float
    phase: str | None
    control: bool
    environment_changes: dict[str, tuple[JsonValue, JsonValue]] = Field(
        description="The old and new value of each fact that changed with the step."
    )


def kind_of(before: float, after: float, better: str) -> Kind:
    return "regression" if (after > before) == (better == "lower") else "improvement"
