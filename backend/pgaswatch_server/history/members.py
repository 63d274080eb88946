"""A branch's rows of `BranchCommit`, its own and those that it shares. Callers lock the project."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import (
    ARRAY,
    Boolean,
    Integer,
    Text,
    any_,
    bindparam,
    exists,
    func,
    literal,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session, aliased

from pgaswatch_server.history.queries import IS_OUTSIDE, on_branch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import (
    FIRST_PARENT,
    IS_OCTOPUS,
    SECOND_PARENT,
    Branch,
    BranchCommit,
    Commit,
)

_INSERT = insert(BranchCommit).from_select(
    ["branch_id", "commit_id", "position", "was_under_head"],
    select(
        bindparam("branch", type_=Integer),
        func.unnest(bindparam("commits", type_=ARRAY(Integer))),
        func.unnest(bindparam("positions", type_=ARRAY(Integer))),
        func.unnest(bindparam("were_under_head", type_=ARRAY(Boolean))),
    ),
)
_UPSERT = _INSERT.on_conflict_do_update(
    "pk_branch_commits",
    set_={name: _INSERT.excluded[name] for name in ("position", "was_under_head")},
)
# Of a row's commit. Not joined: without statistics on a new graph, PostgreSQL pairs every two rows.
ITS_HASH, ITS_PARENTS, ITS_DATE = (
    select(column).where(Commit.id == BranchCommit.commit_id).scalar_subquery()
    for column in (Commit.hash, Commit.parents, Commit.committed_at)
)


def store(session: Session, branch: Branch, rows: Iterable[tuple[int, int | None, bool]]) -> None:
    """As three arrays, since the driver is slow with many rows."""
    if columns := [list(column) for column in zip(*rows, strict=True)]:
        arrays = dict(zip(("commits", "positions", "were_under_head"), columns, strict=True))
        session.connection().execute(_UPSERT, {"branch": branch.id, **arrays})


def sharing_beyond(session: Session, branch: Branch, position: int) -> list[Branch]:
    """The branches that fork from this one at a later position."""
    sharing = select(Branch).filter_by(shared_with=branch.id)
    return list(session.scalars(sharing.where(Branch.shared_length > position)))


def move_forks(session: Session, branches: Collection[Branch], by: int) -> None:
    """For when the beginning that they share has grown or shrunk."""
    own = update(BranchCommit).where(BranchCommit.branch_id == any_of(b.id for b in branches))
    session.execute(own.values(position=BranchCommit.position + by))
    for branch in branches:
        branch.shared_length += by


def share_only(session: Session, branch: Branch, length: int) -> None:
    """Copies the rest of what it shares."""
    if branch.shared_with is None or branch.shared_length <= length:
        return
    columns = (BranchCommit.commit_id, BranchCommit.position, BranchCommit.was_under_head)
    shared = select(literal(branch.id), *columns).where(BranchCommit.position >= length)
    shared = shared.where(on_branch(branch), BranchCommit.branch_id != branch.id)
    copy = insert(BranchCommit).from_select([BranchCommit.branch_id, *columns], shared)
    session.execute(copy.on_conflict_do_nothing())
    branch.shared_with, branch.shared_length = (
        (branch.shared_with, length) if length > 0 else (None, 0)
    )


def has_results_outside(session: Session, branch: Branch) -> bool:
    """A merge may bring such commits into the history."""
    return bool(
        session.scalar(select(exists().where(BranchCommit.branch_id == branch.id, IS_OUTSIDE)))
    )


def has_gap_since(session: Session, project_id: int, date: datetime) -> bool:
    """A commit with an unknown parent, which may lead to any measured commit that is older."""
    parents = func.unnest(Commit.parents).label("hash")
    since = select(parents).where(Commit.project_id == project_id, Commit.committed_at >= date)
    known = aliased(Commit)
    hashes = select(known.hash).where(known.project_id == project_id)
    return bool(session.scalar(select(since.except_(hashes).exists())))


def children_of(session: Session, project_id: int, hashes: Collection[str]) -> set[int]:
    given = literal(list(hashes), ARRAY(Text))
    of_octopus = IS_OCTOPUS & Commit.parents.bool_op("&&")(given)
    query = select(Commit.id, Commit.project_id).where(
        (any_(given) == FIRST_PARENT) | (any_(given) == SECOND_PARENT) | of_octopus
    )
    # Filtered here, since without statistics PostgreSQL would choose the index of the project.
    return {row.id for row in session.execute(query) if row.project_id == project_id}
