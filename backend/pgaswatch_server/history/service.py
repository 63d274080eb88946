"""Records commits, releases and branches. Callers lock the project."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import ColumnElement, Text, any_, case, exists, func, literal, or_, select, update
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.history.heads import move_head
from pgaswatch_server.history.members import children_of
from pgaswatch_server.history.placing import place
from pgaswatch_server.history.positions import reorder
from pgaswatch_server.history.queries import (
    IS_MEASURED,
    IS_OUTSIDE,
    find_branch,
    ids_of,
    is_release_branch,
    on_branch,
)
from pgaswatch_server.platform.core.bulk_insert import insert_rows
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.platform.queue import request_analysis, request_grouping
from pgaswatch_server.platform.stale_ranges import EVERYTHING, Stale, mark_stale


def record_graph(session: Session, project: Project, graph: documents.CommitGraph) -> None:
    store_commits(session, project, graph.commits)
    is_relinked = relink_labels(session, project, graph.commits)
    if find_commit(session, project, graph.head) is None:
        raise InvalidError("head", f"{graph.head} is neither in 'commits' nor known from before")
    branch = branch_named(session, project, graph.branch)
    is_renamed = store_releases(session, project, graph.releases)
    main = find_branch(session, project, project.main_branch)
    histories = move_head(session, branch, graph.head, main)
    has_moved = histories is not None and _moves_results(session, project, *histories)
    if histories is None or not _are_placed(session, branch, graph.measured):
        branch.head = graph.head
        has_moved |= _moves_results(session, project, *reorder(session, branch, *graph.measured))
    if has_moved:
        note_new_order(session, project, branch)
    if is_relinked or is_renamed:
        mark_stale(session, project.id, [EVERYTHING])
        request_grouping(session, project.id)


def _are_placed(session: Session, branch: Branch, hashes: Collection[str]) -> bool:
    ids = ids_of(session, branch.project_id, hashes).values()
    placed = select(BranchCommit.commit_id).where(on_branch(branch), BranchCommit.position >= 0)
    return len({*session.scalars(placed.where(BranchCommit.commit_id == any_of(ids)))}) == len(ids)


def note_new_order(session: Session, project: Project, branch: Branch) -> None:
    """Other branches raise no alerts. Their request only has a worker `regain_commits`."""
    raises_alerts = branch.name == project.main_branch or is_release_branch(project, branch.name)
    (request_analysis if raises_alerts else request_grouping)(session, project.id)


def record_measured_commit(
    session: Session,
    project: Project,
    branch_name: str,
    document: documents.Commit,
    unstored: Collection[str] = (),
) -> Commit:
    """`unstored` are the branch's commits whose runs will be stored with this one's."""
    branch = branch_named(session, project, branch_name)
    if (commit := find_commit(session, project, document.hash)) is None:
        return _record_new_commit(session, project, branch, document, unstored)
    may_add = (document.parents and not commit.parents) or (document.subject and not commit.subject)
    if learnt := may_add and store_commits(session, project, [document]):
        session.refresh(commit)
    member = select(BranchCommit.position.is_not(None) | IS_MEASURED)
    # None if it is new here, and False if its first run may earn it a place.
    is_settled = session.scalar(
        member.where(on_branch(branch), BranchCommit.commit_id == commit.id)
    )
    if is_settled and not learnt:
        return commit
    is_placed = is_settled is None and place(session, branch, commit)
    others_moved = not is_placed and _place_among_others(session, branch, commit, unstored)
    # If other commits moved or it has earlier runs, series beyond this run's are affected.
    if others_moved or session.scalar(select(exists().where(Run.commit_id == commit.id))):
        note_new_order(session, project, branch)
    return commit


def _record_new_commit(
    session: Session,
    project: Project,
    branch: Branch,
    document: documents.Commit,
    unstored: Collection[str],
) -> Commit:
    commit = Commit(project_id=project.id, **document.model_dump())
    session.add(commit)
    session.flush()
    if not place(session, branch, commit) and _place_among_others(
        session, branch, commit, unstored
    ):
        note_new_order(session, project, branch)
    if children_of(session, project.id, [commit.hash]) - {commit.id}:
        _mark_out_of_order(session, project, Branch.id != branch.id)
    return commit


def _place_among_others(
    session: Session, branch: Branch, commit: Commit, unstored: Collection[str]
) -> bool:
    """True if that changed the order of the others."""
    before, after = reorder(session, branch, commit.hash, *unstored)
    return before != [other for other in after if other != commit.hash]


def regain_commits(session: Session, project: Project) -> None:
    """Reorders the branches whose measured commits may have a place, now that more is known."""
    stale = select(Branch).where(Branch.project_id == project.id, ~Branch.is_in_order)
    stale = stale.where(exists().where(BranchCommit.branch_id == Branch.id, IS_OUTSIDE))
    if not session.scalar(select(stale.exists())):
        return
    lock_project(session, project)
    # The main branch first, since the others inherit from it.
    for branch in session.scalars(stale.order_by(Branch.name != project.main_branch)).all():
        if _moves_results(session, project, *reorder(session, branch)):
            note_new_order(session, project, branch)


def restore_branch(
    session: Session,
    project: Project,
    name: str,
    head: str | None,
    members: Mapping[int, bool],
    measured: Iterable[str] = (),
) -> None:
    """`members` maps each commit's id to whether it was ever an ancestor of the head."""
    branch = branch_named(session, project, name)
    branch.head = branch.head or head
    statement = insert(BranchCommit).values(branch_id=branch.id)
    either = {"was_under_head": BranchCommit.was_under_head | statement.excluded.was_under_head}
    if rows := [
        {"commit_id": commit_id, "was_under_head": was} for commit_id, was in members.items()
    ]:
        upsert = statement.on_conflict_do_update("pk_branch_commits", set_=either)
        session.connection().execute(upsert, rows)
    reorder(session, branch, *measured)


def find_commit(session: Session, project: Project, commit_hash: str) -> Commit | None:
    return session.scalar(
        select(Commit).where(Commit.project_id == project.id, Commit.hash == commit_hash)
    )


def _moves_results(session: Session, project: Project, before: list[str], after: list[str]) -> bool:
    """Appending unmeasured commits, as each night's graph does, needs no new analysis."""
    if after[: len(before)] != before:
        return True
    added = Commit.hash == any_(literal(after[len(before) :], ARRAY(Text)))
    measured = select(Run.id).join(Commit).where(Commit.project_id == project.id, added)
    return session.execute(select(measured.exists())).scalar_one()


def store_commits(session: Session, project: Project, commits: Iterable[documents.Commit]) -> bool:
    """True if any was new, or brought parents or a subject that had been left out."""
    rows = {commit.hash: {**commit.model_dump(), "project_id": project.id} for commit in commits}
    known = ids_of(session, project.id, rows)
    whole = select(Commit.hash).where(Commit.id == any_of(known.values()), Commit.subject != "")
    for commit in session.scalars(whole.where(func.cardinality(Commit.parents) > 0)):
        del rows[commit]
    if not rows:
        return False
    statement = insert_rows(Commit, [*rows.values()])
    new = statement.excluded
    gains_parents = (func.cardinality(Commit.parents) == 0) & (func.cardinality(new.parents) > 0)
    # A late run must not give the first release the parent that it had before a reordering.
    gains_parents &= ~Commit.is_label
    gains_subject = (Commit.subject == "") & (new.subject != "")
    upsert = statement.on_conflict_do_update(
        index_elements=[Commit.project_id, Commit.hash],
        set_={
            "parents": case((gains_parents, new.parents), else_=Commit.parents),
            "subject": case((gains_subject, new.subject), else_=Commit.subject),
        },
        where=or_(gains_parents, gains_subject),
    )
    returning = upsert.returning(Commit.hash, Commit.id)
    learnt = dict(session.connection().execute(returning).all())
    # An alert's sentence quotes a commit's subject, and trusts its parents.
    completed = [known[commit] for commit in learnt.keys() & known]
    mark_stale(session, project.id, (Stale(None, each, each, reach=1) for each in completed))
    if completed or children_of(session, project.id, learnt) - {*learnt.values()}:
        _mark_out_of_order(session, project)
    return bool(learnt)


def _mark_out_of_order(session: Session, project: Project, *only: ColumnElement[bool]) -> None:
    branches = update(Branch).filter_by(project_id=project.id).where(*only)
    session.execute(branches.values(is_in_order=False))


def relink_labels(session: Session, project: Project, commits: Iterable[documents.Commit]) -> bool:
    """Unlike a commit, a release gets another parent when its list is edited. True if any did."""
    parents = {
        commit.hash: commit.parents
        for commit in commits
        if commit.hash == documents.label_hash(commit.subject)
    }
    is_given = Commit.hash == any_(literal(list(parents), ARRAY(Text)))
    stored = session.scalars(select(Commit).where(Commit.project_id == project.id, is_given))
    moved = [commit for commit in stored if commit.parents != parents[commit.hash]]
    for commit in moved:
        commit.parents = parents[commit.hash]
    if moved:
        _mark_out_of_order(session, project)
    return bool(moved)


def store_releases(session: Session, project: Project, releases: dict[str, str]) -> bool:
    """Stores the releases whose commit is known. True if any was new or has moved."""
    ids = ids_of(session, project.id, releases.values())
    rows = [
        {"name": name, "commit_id": ids[commit]}
        for name, commit in releases.items()
        if commit in ids
    ]
    statement = insert(Release).values(project_id=project.id)
    moved = {"commit_id": statement.excluded.commit_id}
    has_moved = Release.commit_id != statement.excluded.commit_id
    upsert = statement.on_conflict_do_update("pk_releases", set_=moved, where=has_moved)
    return bool(rows and session.connection().execute(upsert.returning(Release.name), rows).all())


def branch_named(session: Session, project: Project, name: str) -> Branch:
    branch = find_branch(session, project, name)
    if branch is None:
        branch = Branch(project_id=project.id, name=name)
        session.add(branch)
        session.flush()
    return branch
