from collections.abc import Iterable
from fnmatch import fnmatchcase

from sqlalchemy import ARRAY, ColumnElement, Subquery, Text, any_, exists, literal, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import DATED_LABEL
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run

# Conditions on a row of `BranchCommit`.
IS_MEASURED = exists().where(Run.commit_id == BranchCommit.commit_id)
IS_OUTSIDE = BranchCommit.position.is_(None) & IS_MEASURED


def find_branch(session: Session, project: Project, name: str) -> Branch | None:
    return session.scalar(select(Branch).filter_by(project_id=project.id, name=name))


def ids_of(session: Session, project_id: int, hashes: Iterable[str]) -> dict[str, int]:
    """Of the commits that are known."""
    is_given = Commit.hash == any_(literal(list(hashes), ARRAY(Text)))
    query = select(Commit.hash, Commit.id).where(Commit.project_id == project_id, is_given)
    return dict(session.execute(query).all())


def is_release_branch(project: Project, name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in project.release_branches)


def on_branch(branch: Branch) -> ColumnElement[bool]:
    """Selects a branch's rows of `BranchCommit`, with those that it shares with another."""
    own = BranchCommit.branch_id == branch.id
    if branch.shared_with is None:
        return own
    is_early = BranchCommit.position < branch.shared_length
    return own | ((BranchCommit.branch_id == branch.shared_with) & is_early)


def in_history(
    session: Session, project: Project, branch: str | None = None
) -> ColumnElement[bool]:
    """The condition that joins `BranchCommit` to the commits in a branch's history."""
    name = branch or project.main_branch
    found = find_branch(session, project, name)
    if found is None and name != project.main_branch:
        raise NotFoundError("branch", f"the project has no branch '{name}'")
    return (
        (BranchCommit.commit_id == Commit.id)
        & (on_branch(found) if found else BranchCommit.branch_id.is_(None))
        & BranchCommit.position.is_not(None)
    )


def releases_of(project: Project) -> Subquery:
    """The `name` and `commit_id` of each tag, installed release and imported label but a date."""
    tags = select(Release.name, Release.commit_id).filter_by(project_id=project.id)
    labels = select(Commit.subject, Commit.id).filter_by(project_id=project.id)
    return tags.union(
        labels.where(Commit.is_label, ~Commit.subject.startswith(DATED_LABEL))
    ).subquery()
