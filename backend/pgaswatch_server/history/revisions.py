"""Finds commits by the names that people use, without the repository."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from pgaswatch.documents.ancestry import ancestors
from pgaswatch.documents.runs import label_hash
from pgaswatch_server.history.timeline import Timeline, load_timeline
from pgaswatch_server.platform.core.errors import InvalidError, NotFoundError
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run

SHORTEST_HASH = 4


class _Node(NamedTuple):
    id: int
    parents: list[str]
    committed_at: datetime


_Graph = dict[str, _Node]


def find_named(session: Session, project: Project, name: str) -> Commit | None:
    """Looks for a tag first, and then for a label."""
    commits = select(Commit).where(Commit.project_id == project.id)
    tagged = session.scalar(commits.join(Release).where(Release.name == name))
    return tagged or session.scalar(commits.where(Commit.hash == label_hash(name)))


def hash_of(session: Session, project: Project, revision: str) -> str:
    """The hash that a name stands for. Any other text is taken to be a hash, or its beginning."""
    named = find_named(session, project, revision)
    return named.hash if named else revision.lower()


def resolve(session: Session, project: Project, field: str, revision: str) -> Commit:
    commits = select(Commit).where(Commit.project_id == project.id)
    on_branch = commits.join(BranchCommit).join(Branch).where(Branch.name == revision)
    on_branch = on_branch.where(BranchCommit.position.is_not(None))
    queries = [commits.where(Commit.hash == hash_of(session, project, revision))]
    queries.append(on_branch.order_by(BranchCommit.position.desc()).limit(1))
    if len(revision) >= SHORTEST_HASH:
        queries.append(commits.where(Commit.hash.startswith(revision.lower(), autoescape=True)))
    for query in queries:
        match session.scalars(query).fetchmany(2):
            case [commit]:
                return commit
            case [_, _]:
                raise InvalidError(field, f"more than one commit begins with '{revision}'")
    raise NotFoundError(field, f"the project has no commit, branch or release '{revision}'")


def fork_point(session: Session, base: Commit, head: Commit) -> Commit | None:
    """The merge base of the two commits, if one is known, or `base` if that is `head` itself."""
    graph = _graph(session, base.project_id)
    of_base = set(ancestors(graph, [base.hash]))
    of_head = ancestors(graph, [head.hash], stop_at=of_base)
    common = [ancestor for ancestor in of_head if ancestor in of_base]
    older = set(ancestors(graph, (parent for each in common for parent in graph[each].parents)))
    shared = next((ancestor for ancestor in common if ancestor not in older), None)
    shared = shared or _shared_in_a_history(session, base, of_head)
    if shared is None:
        return None
    return base if shared == head.hash else session.get_one(Commit, graph[shared].id)


def _shared_in_a_history(session: Session, base: Commit, of_head: list[str]) -> str | None:
    """Where parents are unknown, a branch's order says which commit is the ancestor."""
    own = aliased(BranchCommit)
    in_its_branches = (
        select(Commit.hash, BranchCommit.position < own.position)
        .join(BranchCommit, BranchCommit.commit_id == Commit.id)
        .join(own, own.branch_id == BranchCommit.branch_id)
        .where(own.commit_id == base.id, own.position >= 0, BranchCommit.position >= 0)
    )
    is_earlier = dict(session.execute(in_its_branches).all())
    nearest = next((ancestor for ancestor in of_head if ancestor in is_earlier), None)
    return nearest if nearest is None or is_earlier[nearest] else base.hash


class Ancestry:
    """Reads the main branch and the graph at most once, and only if it must."""

    def __init__(self, session: Session, project: Project) -> None:
        self._session, self._project = session, project
        self._ids: dict[int, list[int]] = {}

    @cached_property
    def main(self) -> Timeline:
        return load_timeline(self._session, self._project)

    @cached_property
    def _graph(self) -> _Graph:
        return _graph(self._session, self._project.id)

    def ids(self, commit: Commit) -> list[int]:
        """The commit and its ancestors, nearest first: those off main, and then its history."""
        if commit.id not in self._ids:
            position_of, known = self.main.position_of, [commit.id]
            if commit.id not in position_of:
                on_main = set(filter(None, self.main.position_of_hash))
                walked = ancestors(self._graph, [commit.hash], stop_at=on_main)
                known = [self._graph[ancestor].id for ancestor in walked]
            newest_on_main = max(position_of.get(ancestor, -1) for ancestor in known)
            off_main = [ancestor for ancestor in known if ancestor not in position_of]
            self._ids[commit.id] = off_main + self.main.commit_ids[: newest_on_main + 1][::-1]
        return self._ids[commit.id]

    def nearest_measured(
        self, commit: Commit, places: Sequence[tuple[str | None, str | None]]
    ) -> Commit:
        """The commit, or its newest ancestor that has runs on each machine and config."""
        each = []
        for machine, config in places:
            runs = select(Run.commit_id).filter_by(project_id=commit.project_id)
            runs = runs.where(Run.machine == machine) if machine else runs
            runs = runs.where(Run.config == config) if config else runs
            each.append(runs.where(IS_NOT_RETRACTED))
        if all(self._session.scalar(runs.filter_by(commit_id=commit.id).limit(1)) for runs in each):
            return commit
        measured = set.intersection(*(set(self._session.scalars(runs.distinct())) for runs in each))
        nearest = next(filter(measured.__contains__, self.ids(commit)), commit.id)
        return self._session.get_one(Commit, nearest)


def branch_of(session: Session, project: Project, commit: Commit, asked: str) -> str | None:
    """A branch whose history has the commit: `asked` if that is one. None for the main branch."""
    names = select(Branch.name).join(BranchCommit, BranchCommit.branch_id == Branch.id)
    names = names.where(BranchCommit.commit_id == commit.id, BranchCommit.position.is_not(None))
    preferred = Branch.name != asked, Branch.name != project.main_branch, Branch.id
    name = session.scalar(names.order_by(*preferred).limit(1))
    return None if name == project.main_branch else name


def _graph(session: Session, project_id: int) -> _Graph:
    rows = select(Commit.hash, Commit.id, Commit.parents, Commit.committed_at)
    rows = rows.where(Commit.project_id == project_id)
    return {row.hash: _Node(row.id, row.parents, row.committed_at) for row in session.execute(rows)}
