"""Stores the position of each commit in a branch's history. Callers lock the project.

`reorder` reads the whole graph. `append` and `advance` give the same result for the usual
uploads, at a cost in proportion to what is new.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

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
    or_,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch.documents.ancestry import Graph, ancestors, descendants, mainline
from pgaswatch_server.history.ordering import Node, branch_history
from pgaswatch_server.history.queries import IS_MEASURED, IS_OUTSIDE, find_branch, on_branch
from pgaswatch_server.platform.models.commits import (
    FIRST_PARENT,
    IS_OCTOPUS,
    SECOND_PARENT,
    Branch,
    BranchCommit,
    Commit,
)
from pgaswatch_server.platform.models.projects import Project

# Each step of the walk is a query, so beyond this it is quicker to read the whole graph.
_LONGEST_WALK = 500
# Each costs a walk of the graph.
_MOST_INSERTED = 20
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


class Histories(NamedTuple):
    """Hashes, oldest first. Both may leave out a beginning that did not change."""

    before: list[str]
    after: list[str]


class _Walked(NamedTuple):
    id: int
    hash: str
    committed_at: datetime
    position: int | None
    parents: list[str]


def append(session: Session, branch: Branch, commit: Commit) -> bool:
    """Places a commit that must come last without reading the history. False for any other."""
    placed = (BranchCommit.branch_id == branch.id) & BranchCommit.position.is_not(None)
    its_hash = select(Commit.hash).where(Commit.id == BranchCommit.commit_id).scalar_subquery()
    newest = select(its_hash.label("hash"), BranchCommit.position).where(placed)
    last = session.execute(newest.order_by(BranchCommit.position.desc()).limit(1)).first()
    if last is None or children_of(session, branch.project_id, [commit.hash]):
        return False
    if not (last.hash in commit.parents or _is_last_by_date(session, branch, commit)):
        return False
    if len(commit.parents) > 1 and _has_results_outside(session, branch):
        return False
    _store(session, branch, [(commit.id, last.position + 1, False)])
    return True


def _has_results_outside(session: Session, branch: Branch) -> bool:
    """A merge may bring such commits into the history."""
    return bool(
        session.scalar(select(exists().where(BranchCommit.branch_id == branch.id, IS_OUTSIDE)))
    )


def _is_last_by_date(session: Session, branch: Branch, commit: Commit) -> bool:
    """An imported commit has no parents, so only its date places it."""
    as_new = exists().where(
        on_branch(branch),
        BranchCommit.commit_id == Commit.id,
        Commit.committed_at >= commit.committed_at,
    )
    return not (commit.parents or session.scalar(select(as_new)))


def advance(session: Session, branch: Branch, head: str, main: Branch | None) -> Histories | None:
    """Moves the head forward, or starts a new branch off `main`. None if it needs `reorder`."""
    is_new = not session.scalar(select(exists().where(BranchCommit.branch_id == branch.id)))
    base = main if is_new else branch
    if not (base and base.head and base.is_in_order) or (is_new and base.shared_with):
        return None
    chain = _chain_from(session, base, head)
    if not chain or (start := chain[0].position) is None:
        return None
    hashes = [commit.hash for commit in chain]
    if is_new:
        branch.shared_with, branch.shared_length, branch.is_in_order = base.id, start, True
        before = hashes[:1]
    elif hashes[0] == branch.head and _moves_no_other(session, branch, chain, start):
        before = [commit.hash for commit in chain if commit.position is not None]
    else:
        return None
    _store(session, branch, ((commit.id, at, True) for at, commit in enumerate(chain, start)))
    branch.head = head
    return Histories(before, hashes)


def _chain_from(session: Session, base: Branch, head: str) -> list[_Walked]:
    """The first-parent chain from an ancestor of `base`'s head up to `head`, or else nothing."""
    chain: list[_Walked] = []
    wanted = [head]
    while wanted and len(chain) < _LONGEST_WALK:
        query = select(Commit.id, Commit.committed_at, Commit.parents)
        query = query.where(Commit.project_id == base.project_id, Commit.hash == wanted[0])
        if (commit := session.execute(query).first()) is None:
            break
        member = select(BranchCommit.position, BranchCommit.was_under_head)
        member = member.where(on_branch(base), BranchCommit.commit_id == commit.id)
        position, was_under_head = session.execute(member).first() or (None, False)
        chain.append(_Walked(commit.id, wanted[0], commit.committed_at, position, commit.parents))
        if was_under_head and position is not None:
            return chain[::-1]
        wanted = commit.parents[:1]
    return []


def _moves_no_other(session: Session, branch: Branch, chain: list[_Walked], start: int) -> bool:
    """Whether the branch's other commits are placed the same under the new head."""
    if any(commit.position not in (None, at) for at, commit in enumerate(chain, start)):
        return False
    has_merge = any(len(commit.parents) > 1 for commit in chain[1:])
    if has_merge and _has_results_outside(session, branch):
        return False
    children = children_of(session, branch.project_id, [commit.hash for commit in chain[1:]])
    others = select(BranchCommit.commit_id).where(
        BranchCommit.branch_id == branch.id,
        BranchCommit.commit_id.not_in([commit.id for commit in chain]),
    )
    date = select(Commit.committed_at).where(Commit.id == BranchCommit.commit_id).scalar_subquery()
    may_follow = ~BranchCommit.was_under_head & (date > chain[-1].committed_at)
    would_move = (
        BranchCommit.position > start,
        BranchCommit.commit_id.in_(children),
        BranchCommit.position.is_(None) & may_follow,
    )
    return not session.scalar(select(or_(*(others.where(each).exists() for each in would_move))))


def children_of(session: Session, project_id: int, hashes: Collection[str]) -> set[int]:
    given = literal(list(hashes), ARRAY(Text))
    of_octopus = IS_OCTOPUS & Commit.parents.bool_op("&&")(given)
    query = select(Commit.id, Commit.project_id).where(
        (any_(given) == FIRST_PARENT) | (any_(given) == SECOND_PARENT) | of_octopus
    )
    # Filtered here, since without statistics PostgreSQL would choose the index of the project.
    return {row.id for row in session.execute(query) if row.project_id == project_id}


def reorder(session: Session, branch: Branch, *newly_measured: str) -> Histories:
    _stop_sharing(session, branch)
    # Not joined in SQL: without statistics on a new graph, PostgreSQL pairs every two rows.
    commits = select(Commit.id, Commit.hash, Commit.parents, Commit.committed_at)
    ids, graph = {}, {}
    for commit_id, commit, parents, date in session.execute(
        commits.where(Commit.project_id == branch.project_id)
    ):
        ids[commit], graph[commit] = commit_id, Node(parents, date)
    hashes = {commit_id: commit for commit, commit_id in ids.items()}
    members = select(BranchCommit.commit_id, BranchCommit.position, BranchCommit.was_under_head)
    members = members.where(BranchCommit.branch_id == branch.id).order_by(BranchCommit.position)
    stored = {hashes[commit_id]: (at, was) for commit_id, at, was in session.execute(members)}
    measured = {*_measured_on(session, branch, hashes), *newly_measured} & graph.keys()
    measured |= _inherited(session, branch, graph, hashes)
    was_under_head = {commit for commit, (_, was) in stored.items() if was}

    history = branch_history(graph, branch.head, {*stored, *measured}, was_under_head, measured)
    reported = {*stored, *measured, *history}
    under_head = was_under_head.union(ancestors(graph, [branch.head or ""]))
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
        sharing = select(Branch).filter_by(shared_with=branch.id)
        others = session.scalars(sharing.where(Branch.shared_length > min(moved))).all()
        _adjust_sharing(session, others, graph, Histories(before, history))
    _store(session, branch, ((ids[commit], *new) for commit, new in changed.items()))
    branch.is_in_order = True
    return Histories(before, history)


def _adjust_sharing(
    session: Session, branches: Sequence[Branch], graph: Graph, shared: Histories
) -> None:
    """A branch goes on sharing if what was inserted before its fork is in its own past too."""
    old, positions = set(shared.before), {commit: at for at, commit in enumerate(shared.after)}
    is_insertion = [commit for commit in shared.after if commit in old] == shared.before
    inserted = [commit for commit in shared.after if commit not in old]

    @cache
    def later_than(commit: str) -> Container[str]:
        is_before_all = positions[commit] < positions[shared.before[0]]
        return old if is_before_all else descendants(graph, commit)

    for branch in branches:
        # A force-push may have left the branch without the commit at which it forked.
        if is_insertion and len(inserted) <= _MOST_INSERTED and branch.shared_length < len(old):
            fork = shared.before[branch.shared_length]
            gained = [commit for commit in inserted if positions[commit] < positions[fork]]
            if all(fork in later_than(commit) for commit in gained):
                own = update(BranchCommit).filter_by(branch_id=branch.id)
                session.execute(own.values(position=BranchCommit.position + len(gained)))
                branch.shared_length += len(gained)
                continue
        _stop_sharing(session, branch)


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


def _stop_sharing(session: Session, branch: Branch) -> None:
    if branch.shared_with is None:
        return
    columns = (BranchCommit.commit_id, BranchCommit.position, BranchCommit.was_under_head)
    shared = select(literal(branch.id), *columns)
    shared = shared.where(on_branch(branch), BranchCommit.branch_id != branch.id)
    copy = insert(BranchCommit).from_select([BranchCommit.branch_id, *columns], shared)
    session.execute(copy.on_conflict_do_nothing())
    branch.shared_with, branch.shared_length = None, 0


def _store(session: Session, branch: Branch, rows: Iterable[tuple[int, int | None, bool]]) -> None:
    """As three arrays, since the driver is slow with many rows."""
    if columns := [list(column) for column in zip(*rows, strict=True)]:
        arrays = dict(zip(("commits", "positions", "were_under_head"), columns, strict=True))
        session.connection().execute(_UPSERT, {"branch": branch.id, **arrays})
