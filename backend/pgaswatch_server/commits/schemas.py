from datetime import datetime

from pgaswatch_server.web.schemas import FromRow


class CommitView(FromRow):
    hash: str
    parents: list[str]
    committed_at: datetime
    subject: str


class BranchView(FromRow):
    name: str
    head: str | None
