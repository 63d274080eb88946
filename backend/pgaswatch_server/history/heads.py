"""Moves a branch's head as `reorder` would, without reading the graph. Callers lock the project."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import ScalarSelect, delete, exists, null, or_, select, update
from sqlalchemy.orm import Session, aliased

from pgaswatch_server.history.members import (
    ITS_DATE,
    ITS_HASH,
    ITS_PARENTS,
    children_of,
    has_gap_since,
    has_results_outside,
    share_only,
    sharing_beyond,
    store,
)
from pgaswatch_server.history.positions import Histories
from pgaswatch_server.history.queries import IS_MEASURED, on_branch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit

# Each step of the walk is a query, so beyond this it is quicker to read the whole graph.
_LONGEST_WALK = 500


class _Walked(NamedTuple):
    id: int
    hash: str
    committed_at: datetime
    parents: list[str]
    position: int | None
    settled_at: int | None
    """Its position, if it is an ancestor of the branch's head."""
    on_main_at: int | None


def move_head(session: Session, branch: Branch, head: str, main: Branch | None) -> Histories | None:
    """Starts a branch off `main`, or advances, amends or rebases it. None if it needs `reorder`."""
    is_new = not session.scalar(select(exists().where(BranchCommit.branch_id == branch.id)))
    can_fork = main and main.head and main.is_in_order and not main.shared_with
    base = main if main and can_fork and (is_new or branch.shared_with == main.id) else None
    if not (base if is_new else branch.head and branch.is_in_order):
        return None
    if not (chain := _chain_to(session, branch, base, head)):
        return None
    first, before = chain[0], [branch.head or chain[0].hash]
    if (start := first.settled_at) is None:
        start = first.on_main_at or 0
        if base is None or not (is_new or _rebase(session, branch, chain, start)):
            return None
        branch.shared_with, branch.shared_length, branch.is_in_order = base.id, start, True
    elif first.hash == branch.head and _moves_no_other(session, branch, chain, start):
        before = [commit.hash for commit in chain if commit.position is not None]
    elif _can_drop_after(session, branch, chain, start):
        for sharing in (branch, *sharing_beyond(session, branch, start)):
            share_only(session, sharing, start)
        before = _drop_after(session, branch, start)
    else:
        return None
    store(session, branch, ((commit.id, at, True) for at, commit in enumerate(chain, start)))
    branch.head = head
    return Histories(before, [commit.hash for commit in chain])


def _chain_to(session: Session, branch: Branch, main: Branch | None, head: str) -> list[_Walked]:
    """The first-parent chain from an ancestor of either's head up to `head`, or else nothing."""

    def position_on(owner: Branch, *, if_settled: bool) -> ScalarSelect[int | None]:
        row = select(BranchCommit.position).where(BranchCommit.commit_id == Commit.id)
        row = row.where(on_branch(owner), BranchCommit.position.is_not(None))
        return (
            (row.where(BranchCommit.was_under_head) if if_settled else row)
            .limit(1)
            .scalar_subquery()
        )

    query = select(Commit.id, Commit.hash, Commit.committed_at, Commit.parents)
    query = query.filter_by(project_id=branch.project_id).add_columns(
        position_on(branch, if_settled=False),
        position_on(branch, if_settled=True),
        position_on(main, if_settled=True) if main else null(),
    )
    chain: list[_Walked] = []
    wanted = [head]
    while wanted and len(chain) < _LONGEST_WALK:
        if (row := session.execute(query.where(Commit.hash == wanted[0])).first()) is None:
            break
        chain.append(commit := _Walked._make(row))
        if (commit.settled_at, commit.on_main_at) != (None, None):
            return chain[::-1]
        wanted = commit.parents[:1]
    return []


def _has_merge(chain: Sequence[_Walked]) -> bool:
    return any(len(commit.parents) > 1 for commit in chain[1:])


def _moves_no_other(session: Session, branch: Branch, chain: list[_Walked], start: int) -> bool:
    """Whether the branch's other commits are placed the same under the new head."""
    if any(commit.position not in (None, at) for at, commit in enumerate(chain, start)):
        return False
    if _has_merge(chain) and has_results_outside(session, branch):
        return False
    children = children_of(session, branch.project_id, [commit.hash for commit in chain[1:]])
    others = select(BranchCommit.commit_id).where(
        BranchCommit.branch_id == branch.id,
        BranchCommit.commit_id.not_in([commit.id for commit in chain]),
    )
    may_follow = ~BranchCommit.was_under_head & (chain[-1].committed_at < ITS_DATE)
    would_move = (
        BranchCommit.position > start,
        BranchCommit.commit_id.in_(children),
        BranchCommit.position.is_(None) & may_follow,
    )
    return not session.scalar(select(or_(*(others.where(each).exists() for each in would_move))))


def _can_drop_after(session: Session, branch: Branch, chain: list[_Walked], start: int) -> bool:
    """Whether its end is one line of commits, and nothing but the chain takes its place."""
    end = select(ITS_HASH.label("hash"), ITS_PARENTS.label("parents")).select_from(BranchCommit)
    end = end.where(on_branch(branch), BranchCommit.position >= start)
    line = session.execute(end.order_by(BranchCommit.position)).all()
    is_a_line = all(child.parents == [parent.hash] for parent, child in pairwise(line))
    if _has_merge(chain) or not is_a_line or branch.head not in (each.hash for each in line):
        return False
    children = children_of(session, branch.project_id, [each.hash for each in chain[1:] or chain])
    is_after = BranchCommit.position.is_(None) | (BranchCommit.position > start)
    may_follow = exists().where(
        BranchCommit.branch_id == branch.id,
        ~BranchCommit.was_under_head,
        BranchCommit.commit_id.not_in([commit.id for commit in chain]),
        BranchCommit.commit_id.in_(children) | (is_after & (chain[-1].committed_at < ITS_DATE)),
    )
    return not session.scalar(select(may_follow))


def _drop_after(session: Session, branch: Branch, start: int) -> list[str]:
    """Returns the hashes that were at `start` and after it."""
    end = (BranchCommit.branch_id == branch.id) & (BranchCommit.position >= start)
    hashes = select(ITS_HASH).select_from(BranchCommit).where(end)
    before = list(session.scalars(hashes.order_by(BranchCommit.position)))
    session.execute(update(BranchCommit).where(end).values(position=None))
    return before


def _rebase(session: Session, branch: Branch, chain: list[_Walked], start: int) -> bool:
    """Clears the way for a later fork from the main branch. False if its past may remain."""
    if start < branch.shared_length:
        return False
    if not _can_drop_after(session, branch, chain, branch.shared_length):
        return False
    on_main = aliased(BranchCommit)
    is_shared = exists().where(
        on_main.branch_id == branch.shared_with,
        on_main.commit_id == BranchCommit.commit_id,
        on_main.position <= start,
    )
    own = select(BranchCommit.commit_id, is_shared, IS_MEASURED, ITS_HASH, ITS_DATE)
    rows = session.execute(own.where(BranchCommit.branch_id == branch.id)).all()
    in_chain = {commit.id for commit in chain}
    left = {row[0]: row[2:] for row in rows if not (row[1] or row[0] in in_chain)}
    # The main branch may have merged them, or may have through a parent that is unknown.
    children = children_of(session, branch.project_id, [commit for _, commit, _ in left.values()])
    dates = [date for is_measured, _, date in left.values() if is_measured]
    if children - left.keys() or (dates and has_gap_since(session, branch.project_id, min(dates))):
        return False
    _drop_after(session, branch, branch.shared_length)
    shared = BranchCommit.commit_id == any_of(row[0] for row in rows if row[1])
    session.execute(delete(BranchCommit).filter_by(branch_id=branch.id).where(shared))
    return True
