from datetime import datetime

from pydantic import Field

from pgaswatch_server.web.schemas import FromRow


class CommitView(FromRow):
    hash: str
    parents: list[str]
    committed_at: datetime
    subject: str


class BranchView(FromRow):
    name: str
    head: str | None


class ReleaseView(FromRow):
    name: str
    commit: str
    position: int = Field(description="The commit's place in the branch.")
