from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue, StrictBool

from pgaswatch.documents import Better, Count, Document, Message, Name
from pgaswatch_server.alerts.schemas import State
from pgaswatch_server.corrections.schemas import Reason
from pgaswatch_server.web.schemas import FromRow

# Only http and https, since the dashboard shows it as a link. An empty string removes it.
Ticket = Annotated[str, Field(pattern=r"^(https?://[^\s\x00]+)?$", max_length=2_000)]
Threshold = Annotated[float, Field(gt=0, le=100)]


class Triage(Document):
    """A field that is left out stays as it is."""

    state: State | None = None
    note: Message | None = None
    ticket: Ticket | None = None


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


class SeriesSettingsChange(SeriesSettings):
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


class EventView(FromRow):
    at: datetime
    actor: str | None = Field(
        description="A token's name or a person's email address; null for the service itself."
    )
    action: Literal["state", "note", "ticket", "merge", "merged_into", "split", "split_from"]
    details: dict[str, JsonValue]
