import re
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue, StrictBool

from pgaswatch.documents.runs import Better, Count, Document, Message, Name, Text
from pgaswatch_server.alerts.schemas import State
from pgaswatch_server.platform.web.schemas import FromRow
from pgaswatch_server.results.corrections.schemas import Reason
from pgaswatch_server.results.series.schemas import SeriesView


def _names_a_ticket(ticket: str) -> str:
    """Clients may show it as a link, so it can have no scheme but http and https."""
    if not re.fullmatch(r"https?://\S+|[^:\r\n]*", ticket):
        raise ValueError(
            "must be a name without a colon, such as PGAS-123, or a URL that starts with http:// "
            "or https://"
        )
    return ticket


Ticket = Annotated[Text, Field(max_length=2_000), AfterValidator(_names_a_ticket)]
Assignee = Annotated[Text, Field(max_length=254)]
Threshold = Annotated[float, Field(gt=0, le=100)]
Action = Literal[
    "state",
    "note",
    "ticket",
    "assignee",
    "comment",
    "merge",
    "merged_into",
    "unmerge",
    "unmerged_from",
    "split",
    "split_from",
]


class Edit(Document):
    previous: dict[Name, JsonValue] = Field(
        default={},
        description="The values that the editor saw. If a field that is sent has had another since "
        "then, the answer is 409.",
    )


class Triage(Edit):
    """A field that is left out stays as it is, and an empty text removes it."""

    state: State | None = None
    note: Message | None = None
    ticket: Ticket | None = None
    assignee: Assignee | None = None


class AlertTriage(Triage):
    id: Count


class BulkTriage(Document):
    alerts: list[AlertTriage] = Field(min_length=1, max_length=10_000)


class Comment(Document):
    text: Annotated[Message, Field(min_length=1)]


class Merge(Document):
    alert: Count = Field(description="The alert to absorb.")


class Split(Document):
    series: list[Count] = Field(min_length=1, description="The series for the new alert.")


class SeriesSettings(Document):
    """In a PATCH, a field that is left out stays as it is, and null restores the default."""

    smallest_change: Threshold | None = Field(
        default=None, description="0.1 ignores changes under 10%. Default: the project's."
    )
    muted: StrictBool = False
    baseline_commit: Name | None = Field(
        default=None,
        description="The analysis ignores the history before this commit, release or tag.",
    )


class SeriesSettingsView(SeriesSettings):
    better: Better


class TunedSeries(SeriesView):
    smallest_change: float | None
    muted: bool
    baseline_commit: str | None


class SeriesSettingsChange(SeriesSettings, Edit):
    better: Better | None = Field(default=None, description="Another value records a correction.")
    reason: Reason = Field(default="", description="Kept with that correction.")


def _links_to_a_commit(url: str) -> str:
    if not url.startswith(("http://", "https://")) or "{hash}" not in url:
        raise ValueError("must start with http:// or https://, and contain {hash}")
    return url


class ProjectSettings(Document):
    """A field that is left out stays as it is."""

    pinned_commit: Name | None = Field(
        default=None, description="A commit, release or tag to measure drift against."
    )
    smallest_change: Threshold | None = Field(
        default=None, description="For series without their own. Null restores 0.015."
    )
    commit_url: Annotated[Name, AfterValidator(_links_to_a_commit)] | None = Field(
        default=None, description="Such as https://example.org/runtime/commit/{hash}"
    )
    release_branches: Annotated[list[Name], Field(max_length=50)] | None = Field(
        default=None,
        description="Other branches that raise alerts, as names or patterns such as release/*.",
    )
    private: StrictBool | None = Field(default=None, description="Only an admin may set it.")


class ProjectSettingsChange(ProjectSettings, Edit):
    """A field that is left out stays as it is."""


class EventView(FromRow):
    at: datetime
    actor: str | None = Field(
        description="A token's name or a person's email address; null for the service itself."
    )
    action: Action
    details: dict[str, JsonValue]
