"""Records the commits of uploaded runs, and places them in their branches. Callers lock."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.history.positions import reorder
from pgaswatch_server.history.queries import IS_MEASURED, ids_of, on_branch
from pgaswatch_server.history.service import (
    branch_named,
    note_new_order,
    record_measured_commit,
    store_commits,
)
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import Branch, BranchCommit
from pgaswatch_server.platform.models.projects import Project

# In the worst case each costs a reordering.
_MOST_ONE_BY_ONE = 5


@contextmanager
def recording_measured(
    session: Session, project: Project, measured: Sequence[tuple[str, documents.Commit]]
) -> Iterator[dict[str, int]]:
    """Takes each run's branch and commit, and gives the commits' ids. The block stores the runs.

    A few commits are placed without reading the graph. Many are placed together, after the block.
    """
    distinct = [each for each, _ in groupby(measured)]
    if len(distinct) <= _MOST_ONE_BY_ONE:
        ids: dict[str, int] = {}
        for name, commit in distinct:
            earlier = [each.hash for own, each in distinct if own == name and each.hash in ids]
            ids[commit.hash] = record_measured_commit(session, project, name, commit, earlier).id
        yield ids
        return
    # As in one upload after another: the first gives the date, and any may add what that lacks.
    earliest = {commit.hash: commit for _, commit in reversed(measured)}
    has_learnt = store_commits(session, project, earliest.values())
    for commit in (commit for _, commit in measured if commit != earliest[commit.hash]):
        known = earliest[commit.hash]
        if (commit.parents and not known.parents) or (commit.subject and not known.subject):
            has_learnt |= store_commits(session, project, [commit])
    ids, by_branch = ids_of(session, project.id, earliest), defaultdict(set)
    for name, commit in measured:
        by_branch[name].add(commit.hash)
    unsettled = []
    # The main branch first, since the others inherit from it.
    for name in sorted(by_branch, key=lambda name: name != project.main_branch):
        branch, own = branch_named(session, project, name), by_branch[name]
        if has_learnt or not _are_settled(session, branch, [ids[commit] for commit in own]):
            unsettled.append((branch, own))
    yield ids
    for branch, own in unsettled:
        reorder(session, branch, *own)
        note_new_order(session, project, branch)


def _are_settled(session: Session, branch: Branch, commit_ids: Collection[int]) -> bool:
    """Each has its place, or has had a run that earned it none."""
    settled = select(BranchCommit.commit_id).where(
        on_branch(branch),
        BranchCommit.commit_id == any_of(commit_ids),
        BranchCommit.position.is_not(None) | IS_MEASURED,
    )
    return len(set(session.scalars(settled))) == len(commit_ids)
