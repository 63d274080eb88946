"""The main branch's order, read once so that a whole analysis sees the same one."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.commits.queries import in_history
from pgaswatch_server.models.commits import BranchCommit, Commit
from pgaswatch_server.models.projects import Project
from pgaswatch_server.statistics.grouping import Span


@dataclass(frozen=True)
class Timeline:
    commit_ids: list[int]
    position_of: dict[int, int]
    position_of_hash: dict[str | None, int]

    def span(self, good_commit_id: int, bad_commit_id: int) -> Span:
        """Empty if either commit has left the branch."""
        good, bad = self.position_of.get(good_commit_id), self.position_of.get(bad_commit_id)
        return Span(0, 0) if good is None or bad is None else Span(good, bad)


def load_timeline(session: Session, project: Project) -> Timeline:
    query = select(Commit.id, Commit.hash).join(BranchCommit, in_history(session, project))
    rows = session.execute(query.order_by(BranchCommit.position)).all()
    return Timeline(
        commit_ids=[row.id for row in rows],
        position_of={row.id: position for position, row in enumerate(rows)},
        position_of_hash={row.hash: position for position, row in enumerate(rows)},
    )
