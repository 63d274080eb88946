"""A branch's order, read once so that a whole analysis sees the same one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.history.queries import in_history, is_release_branch
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project


@dataclass(frozen=True)
class Timeline:
    commit_ids: list[int]
    position_of: dict[int, int]
    position_of_hash: dict[str | None, int]
    branch: str | None = None
    """None for the main branch."""
    shared: int = 0
    """How many of its first commits belong to the main branch or to another release branch."""

    def span(self, good_commit_id: int, bad_commit_id: int) -> Span:
        """Empty if either commit has left the branch."""
        good, bad = self.position_of.get(good_commit_id), self.position_of.get(bad_commit_id)
        return Span(0, 0) if good is None or bad is None else Span(good, bad)

    def span_of_hashes(self, good_hash: str | None, bad_hash: str | None) -> Span:
        good, bad = self.position_of_hash.get(good_hash), self.position_of_hash.get(bad_hash)
        return Span(0, 0) if good is None or bad is None else Span(good, bad)

    def positions_of(self, commit_ids: NDArray[Any]) -> NDArray[Any]:
        """-1 for a commit that is not on the branch."""
        distinct, indices = np.unique(commit_ids, return_inverse=True)
        return np.array([self.position_of.get(each, -1) for each in distinct.tolist()], int)[
            indices
        ]

    @property
    def own_commit_ids(self) -> list[int]:
        return self.commit_ids[self.shared :]


def load_timeline(session: Session, project: Project, branch: str | None = None) -> Timeline:
    main = _timeline(_commits(session, project, None), None)
    return main if branch is None else _with_ancestors(session, project, branch, main)


def release_timelines(session: Session, project: Project, main: Timeline) -> list[Timeline]:
    """Those of the project's release branches that have commits of their own."""
    if not project.release_branches:
        return []
    names = select(Branch.name).filter_by(project_id=project.id)
    timelines, seen = [], set(main.commit_ids)
    for name in sorted(session.scalars(names.where(Branch.name != project.main_branch))):
        if is_release_branch(project, name):
            timeline = _with_ancestors(session, project, name, main)
            shared = [timeline.position_of[commit] for commit in seen & set(timeline.commit_ids)]
            timelines.append(replace(timeline, shared=max(shared, default=-1) + 1))
            seen.update(timeline.commit_ids)
    return [timeline for timeline in timelines if timeline.own_commit_ids]


def _with_ancestors(session: Session, project: Project, branch: str, main: Timeline) -> Timeline:
    """Without a commit graph, a branch has only its own runs' commits. Main has the older ones."""
    commits = _commits(session, project, branch)
    parents = session.get_one(Commit, commits[0][0]).parents if commits else []
    fork = main.position_of_hash.get(parents[0], -1) if parents else -1
    older = list(zip(main.commit_ids, main.position_of_hash, strict=True))[: fork + 1]
    return _timeline(list(dict.fromkeys([*older, *commits])), branch)


def _commits(
    session: Session, project: Project, branch: str | None
) -> list[tuple[int, str | None]]:
    """As two arrays, since the driver is slow with many rows."""
    query = select(Commit.id, Commit.hash).join(BranchCommit, in_history(session, project, branch))
    rows = query.add_columns(BranchCommit.position).subquery()
    first, second = (func.array_agg(aggregate_order_by(of, rows.c.position)) for of in rows.c[:2])
    ids, hashes = session.execute(select(first, second)).one()
    return list(zip(ids or [], hashes or [], strict=True))


def _timeline(commits: list[tuple[int, str | None]], branch: str | None) -> Timeline:
    return Timeline(
        commit_ids=[commit_id for commit_id, _ in commits],
        position_of={commit_id: position for position, (commit_id, _) in enumerate(commits)},
        position_of_hash={commit: position for position, (_, commit) in enumerate(commits)},
        branch=branch,
    )
