import re
from datetime import datetime
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from pgaswatch.documents.runs import Document, Moment, Name
from pgaswatch_server.platform.access.roles import Role

_EVERY_PROJECT = "Null means every project, and the server itself."


def _is_an_address(text: str) -> str:
    if not re.fullmatch(r"[!-?A-~]*@[A-Za-z0-9.-]+", text):
        raise ValueError("must be an email address, or a domain such as @example.org")
    return text.lower()


EmailOrDomain = Annotated[str, StringConstraints(max_length=254), AfterValidator(_is_an_address)]


class NewToken(Document):
    name: Name = Field(description="The journal of alerts and jobs shows it.")
    role: Role
    # Required, so that leaving it out cannot make a token for the whole server.
    project: Name | None = Field(description=_EVERY_PROJECT)
    machine: Name | None = Field(
        default=None, description="The only machine that it may write for."
    )
    expires_at: Moment | None = None

    @field_validator("machine")
    @classmethod
    def _limits_a_writer(cls, machine: str | None, info: ValidationInfo) -> str | None:
        if machine and info.data.get("role") in ("read", "admin"):
            raise ValueError("only an upload or triage token can be limited to a machine")
        if machine and info.data.get("project") is None:
            raise ValueError("a token for one machine needs a project")
        return machine


class TokenView(BaseModel):
    id: int
    name: str
    role: Role
    project: str | None
    machine: str | None
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None


class IssuedToken(TokenView):
    token: str = Field(description="Shown only this once.")


class NewMember(Document):
    email: EmailOrDomain = Field(description="An email address, or `@example.org` for a domain.")
    role: Role
    project: Name | None = Field(description=_EVERY_PROJECT)


class MemberView(BaseModel):
    id: int
    email: str
    role: Role
    project: str | None


class TokenSignIn(Document):
    token: Name


class GrantView(BaseModel):
    role: Role
    project: str | None = Field(description=_EVERY_PROJECT)
    machine: str | None


class SessionView(BaseModel):
    name: str | None = Field(description="Null unless signed in.")
    grants: list[GrantView]
    openid: bool = Field(description="Whether `/session/openid` can sign a person in.")
