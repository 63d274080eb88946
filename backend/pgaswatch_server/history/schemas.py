from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from pgaswatch_server.platform.web.schemas import FromRow

CommitName = Annotated[
    str | None, Field(description="The commit's release, imported label or tag, if it has one.")
]


# Earlier clients parse this as a commit document, so it must not gain fields.
class CommitView(FromRow):
    hash: str
    parents: list[str]
    committed_at: datetime
    subject: str


class NamedCommitView(CommitView):
    name: CommitName


class NameView(FromRow):
    name: str
    commit: str
    is_label: bool = Field(description="The hash is made from the name, and git does not know it.")


class BranchView(FromRow):
    name: str
    head: str | None


class OutsideCommits(BaseModel):
    """Commits that were measured on a branch, and are not ancestors of its head."""

    count: int
    newest: list[NamedCommitView] = Field(description="At most ten, newest first.")


class ReleaseView(FromRow):
    name: str
    commit: str
    position: int = Field(description="The commit's place in the branch.")
