import re
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, HttpUrl, StrictInt, ValidationInfo, field_validator

from pgaswatch.documents import Document, Message

DestinationKind = Literal["email", "slack", "webhook"]


class NewDestination(Document):
    kind: DestinationKind
    target: Annotated[Message, Field(max_length=2_000)] = Field(description="An address or a URL.")
    digest_hour: Annotated[StrictInt, Field(ge=0, le=23)] | None = Field(
        default=None, description="Send once a day, at this hour of UTC."
    )

    @field_validator("target")
    @classmethod
    def _suits_its_kind(cls, target: str, info: ValidationInfo) -> str:
        if info.data.get("kind") == "email":
            if not re.fullmatch(r"[A-Za-z0-9._%+=-]+@[A-Za-z0-9.-]+", target):
                raise ValueError("must be one mail address, such as team@example.org")
            return target
        try:
            return str(HttpUrl(target))
        except ValueError:
            raise ValueError("must be a URL that starts with http:// or https://") from None


class DestinationView(BaseModel):
    id: int
    kind: DestinationKind
    target: str = Field(description="Of a URL only the host, since its path may be a secret.")
    digest_hour: int | None
    last_sent_at: datetime | None
    last_error: str | None = Field(description="Null unless the latest attempt failed.")


class AddedDestination(DestinationView):
    secret: str | None = Field(description="Signs a webhook. Shown only this once.")
