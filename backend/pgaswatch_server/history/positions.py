"""Stores the position of each commit in a branch's history. Callers lock the project.

`reorder` reads the whole graph. `placing` and `heads` give the same result for the usual uploads,
without reading it.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.ancestry import Graph, ancestors, descendants, mainline
from pgaswatch_server.history.members import move_forks, share_only, sharing_beyond, store
from pgaswatch_server.history.ordering import Node, branch_history
from pgaswatch_server.history.queries import IS_MEASURED, find_branch, on_branch
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project

# Each costs a walk of the graph.
_MOST_INSERTED_LINES = 20


class Histories(NamedTuple):
    """Hashes, oldest first. Both may leave out a beginning that did not change."""

    before: list[str]
    after: list[str]


def reorder(session: Session, branch: Branch, *newly_measured: str) -> Histories:
    # Not joined in SQL: without statistics on a new graph, PostgreSQL pairs every two rows.
    commits = select(Commit.id, Commit.hash, Commit.parents, Commit.committed_at)
    ids, graph = {}, {}
    for commit_id, commit, parents, date in session.execute(
        commits.where(Commit.project_id == branch.project_id)
    ):
        ids[commit], graph[commit] = commit_id, Node(parents, date)
    hashes = {commit_id: commit for commit, commit_id in ids.items()}
    members = select(BranchCommit.commit_id, BranchCommit.position, BranchCommit.was_under_head)
    members = members.where(on_branch(branch)).order_by(BranchCommit.position)
    stored = {hashes[commit_id]: (at, was) for commit_id, at, was in session.execute(members)}
    measured = {*_measured_on(session, branch, hashes), *newly_measured} & graph.keys()
    measured |= _inherited(session, branch, graph, hashes)
    was_under_head = {commit for commit, (_, was) in stored.items() if was}

    history = branch_history(graph, branch.head, {*stored, *measured}, was_under_head, measured)
    reported = {*stored, *measured, *history}
    of_head = set(ancestors(graph, [branch.head or ""]))
    under_head = was_under_head | of_head
    positions = {commit: position for position, commit in enumerate(history)}
    wanted = {commit: (positions.get(commit), commit in under_head) for commit in reported}
    changed = {commit: new for commit, new in wanted.items() if stored.get(commit) != new}
    moved = [
        position
        for commit, new in changed.items()
        for position in (new[0], stored.get(commit, new)[0])
        if position is not None
    ]
    before = [commit for commit, (at, _) in stored.items() if at is not None]
    if moved:
        last_kept = min(moved) - 1
        share_only(session, branch, last_kept)
        others = sharing_beyond(session, branch, last_kept)
        for other in _follow(session, others, graph, Histories(before, history), of_head):
            share_only(session, other, last_kept)
    store(session, branch, ((ids[commit], *new) for commit, new in changed.items()))
    branch.is_in_order = True
    return Histories(before, history)


def _follow(
    session: Session,
    branches: Sequence[Branch],
    graph: Graph,
    shared: Histories,
    of_head: Container[str],
) -> Sequence[Branch]:
    """Returns those that cannot share the new order, as not all before their fork is their past."""
    old, positions = set(shared.before), {commit: at for at, commit in enumerate(shared.after)}
    kept = [commit for commit in shared.after if commit in old]
    if not branches or kept != [commit for commit in shared.before if commit in positions]:
        return branches
    # What only a date has placed is in every branch's past.
    inserted = {commit for commit in positions.keys() - old if commit in of_head}
    ends = {
        commit
        for commit, following in pairwise([*shared.after, ""])
        if commit in inserted and not (following in inserted and commit in graph[following].parents)
    }
    if len(ends) > _MOST_INSERTED_LINES:
        return branches
    later = {commit: descendants(graph, commit) for commit in ends}
    apart, by_shift = [], defaultdict(list)
    for branch in branches:
        # A force-push may have left the branch without the commit at which it forked.
        fork = shared.before[branch.shared_length] if branch.shared_length < len(old) else ""
        at = positions.get(fork, -1)
        if at >= 0 and all(fork in later[end] for end in ends if positions[end] < at):
            by_shift[at - branch.shared_length].append(branch)
        else:
            apart.append(branch)
    for shift, alike in by_shift.items():
        move_forks(session, alike, shift)
    return apart


def _measured_on(session: Session, branch: Branch, hashes: Mapping[int, str]) -> set[str]:
    ids = session.scalars(select(BranchCommit.commit_id).where(on_branch(branch), IS_MEASURED))
    return {hashes[commit_id] for commit_id in ids}


def _inherited(
    session: Session, branch: Branch, graph: Graph, hashes: Mapping[int, str]
) -> set[str]:
    """What was measured on the main branch before this one forked from it."""
    project = session.get_one(Project, branch.project_id)
    main = find_branch(session, project, project.main_branch)
    if main is None or main is branch or branch.head is None:
        return set()
    of_main = select(BranchCommit.commit_id).where(on_branch(main), BranchCommit.position >= 0)
    placed = {hashes[commit_id] for commit_id in session.scalars(of_main)}
    shared = [commit for commit in mainline(graph, branch.head, ()) if commit in placed]
    return _measured_on(session, main, hashes).intersection(ancestors(graph, shared[-1:]))
