from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, ValidationInfo, field_validator

from pgaswatch.documents.runs import Document, Message, Text
from pgaswatch_server.alerts.notifications.channels import CHANNELS
from pgaswatch_server.alerts.schemas import Priority

if TYPE_CHECKING:
    DestinationKind = str
else:
    DestinationKind = Literal[tuple(CHANNELS)]


class NewDestination(Document):
    kind: DestinationKind
    target: Annotated[Message, Field(max_length=2_000)] = Field(
        description="An email address or a URL."
    )
    name: Annotated[Text, Field(max_length=200)] = Field(
        default="", description="Tells apart URLs on one host, whose paths are not shown."
    )
    digest_hour: Annotated[StrictInt, Field(ge=0, le=23)] | None = Field(
        default=None, description="Send once a day, at this hour of UTC."
    )
    lowest_priority: Priority = Field(default="normal", description="Lower alerts are not sent.")

    @field_validator("target")
    @classmethod
    def _suits_its_kind(cls, target: str, info: ValidationInfo) -> str:
        channel = CHANNELS.get(info.data.get("kind", ""))
        return channel.validate_target(target) if channel else target


class HeldMessage(BaseModel):
    alert_id: int
    reason: str
    until: datetime = Field(description="When it is sent even without a verdict.")


class DestinationView(BaseModel):
    id: int
    kind: DestinationKind
    target: str = Field(description="For a URL, only the host, since its path may be a secret.")
    name: str
    digest_hour: int | None
    lowest_priority: Priority
    last_sent_at: datetime | None
    last_error: str | None = Field(description="Null unless the latest attempt failed.")
    held: list[HeldMessage] = Field(default=[], description="Messages that wait for a verdict.")


class AddedDestination(DestinationView):
    secret: str | None = Field(description="Signs a webhook. Shown only in this answer.")
