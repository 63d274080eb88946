from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from pgaswatch_server.core.errors import NotFoundError
from pgaswatch_server.models.commits import Branch, BranchCommit, Commit
from pgaswatch_server.models.projects import Project


def in_history(
    session: Session, project: Project, branch: str | None = None
) -> ColumnElement[bool]:
    """The condition that joins `BranchCommit` to the commits in a branch's history."""
    name = branch or project.main_branch
    branch_id = session.scalar(
        select(Branch.id).where(Branch.project_id == project.id, Branch.name == name)
    )
    if branch_id is None and name != project.main_branch:
        raise NotFoundError("branch", f"the project has no branch '{name}'")
    return (
        (BranchCommit.commit_id == Commit.id)
        & (BranchCommit.branch_id == branch_id)
        & BranchCommit.position.is_not(None)
    )
