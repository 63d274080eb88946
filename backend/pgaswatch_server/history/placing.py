"""Places a run's commit as `reorder` would, without reading the graph. Callers lock the project."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, func, select, tuple_, update
from sqlalchemy.orm import Session

from pgaswatch_server.history.members import (
    ITS_DATE,
    ITS_HASH,
    children_of,
    has_gap_since,
    has_results_outside,
    move_forks,
    sharing_beyond,
    store,
)
from pgaswatch_server.history.queries import ids_of, on_branch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit


def place(session: Session, branch: Branch, commit: Commit) -> bool:
    """For a commit that is new on the branch. False if it needs `reorder`."""
    placing = _Placing(session, branch, commit)
    children = children_of(session, branch.project_id, [commit.hash])
    if not children and placing.append():
        return True
    if branch.head is None:
        return placing.without_a_graph(children)
    return not children and branch.is_in_order and placing.beside_the_graph()


class _Placing:
    def __init__(self, session: Session, branch: Branch, commit: Commit) -> None:
        self._session, self._branch, self._commit = session, branch, commit
        columns = BranchCommit.position, BranchCommit.was_under_head
        placed = select(*columns, ITS_HASH.label("hash"), ITS_DATE.label("date"))
        self._placed = placed.where(on_branch(branch), BranchCommit.position.is_not(None))
        own = self._placed.where(BranchCommit.branch_id == branch.id)
        self._last = session.execute(own.order_by(BranchCommit.position.desc()).limit(1)).first()

    def append(self) -> bool:
        commit, last = self._commit, self._last
        if last is None or not (last.hash in commit.parents or self._is_last_by_date()):
            return False
        if len(commit.parents) > 1 and has_results_outside(self._session, self._branch):
            return False
        store(self._session, self._branch, [(commit.id, last.position + 1, False)])
        return True

    def without_a_graph(self, children: Collection[int]) -> bool:
        """After its parents, and then by date. It must not push any of its children back."""
        if self._last and not self._branch.is_in_order:
            return False
        parents = ids_of(self._session, self._branch.project_id, self._commit.parents)
        after = max(self._positions_of(parents.values()), default=-1)
        position = self._first_newer(BranchCommit.position > after)
        if any(child < position for child in self._positions_of(children)):
            return False
        self._insert(position)
        self._branch.is_in_order = True
        return True

    def beside_the_graph(self) -> bool:
        """For no ancestor of the head: it is older than the whole graph, or has no place."""
        session, branch, commit = self._session, self._branch, self._commit
        date, ids = commit.committed_at, ids_of(session, branch.project_id, commit.parents).values()
        under_head = self._placed.where(BranchCommit.was_under_head)
        if ids:
            parents = session.execute(under_head.where(BranchCommit.commit_id == any_of(ids))).all()
            if len(parents) < len(ids) or branch.head in commit.parents:
                return False
            date = min(date, *(parent.date for parent in parents))
        else:
            root = session.execute(under_head.order_by(BranchCommit.position).limit(1)).one()
            if date < root.date and branch.shared_with is None:
                self._insert(self._first_newer(BranchCommit.position <= root.position))
                return True
            head = select(Commit.committed_at).filter_by(project_id=branch.project_id)
            if not root.date <= date <= session.scalars(head.filter_by(hash=branch.head)).one():
                return False
        if has_gap_since(session, branch.project_id, date):
            return False
        store(session, branch, [(commit.id, None, False)])
        return True

    def _is_last_by_date(self) -> bool:
        """An imported commit has no parents, so only its date places it."""
        if self._commit.parents:
            return False
        row = select(BranchCommit.commit_id).where(BranchCommit.commit_id == Commit.id)
        is_member = row.where(on_branch(self._branch)).limit(1).scalar_subquery().is_not(None)
        as_new = select(Commit.id).filter_by(project_id=self._branch.project_id)
        as_new = as_new.where(Commit.committed_at >= self._commit.committed_at, is_member)
        return self._session.scalar(as_new.order_by(Commit.committed_at).limit(1)) is None

    def _positions_of(self, commit_ids: Collection[int]) -> list[int]:
        rows = self._placed.where(BranchCommit.commit_id == any_of(commit_ids))
        return [row.position for row in self._session.execute(rows)]

    def _first_newer(self, among: ColumnElement[bool]) -> int:
        """The position of the first commit with a later date, or else the end."""
        turn = tuple_(ITS_DATE, func.convert_to(ITS_HASH, "UTF8"))
        newer = self._placed.where(
            among, turn > (self._commit.committed_at, self._commit.hash.encode())
        )
        found = self._session.execute(newer.order_by(BranchCommit.position).limit(1)).first()
        return int(found.position if found else self._last.position + 1 if self._last else 0)

    def _insert(self, position: int) -> None:
        """Positions are public and have no gaps, so the later ones move."""
        later = update(BranchCommit).filter_by(branch_id=self._branch.id)
        later = later.where(BranchCommit.position >= position)
        self._session.execute(later.values(position=BranchCommit.position + 1))
        move_forks(self._session, sharing_beyond(self._session, self._branch, position - 1), 1)
        store(self._session, self._branch, [(self._commit.id, position, False)])
