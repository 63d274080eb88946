from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.projects.models import Project
from pgaswatch_server.projects.schemas import NewProject
from pgaswatch_server.refusals import ConflictError, InvalidError


def create_project(session: Session, new: NewProject) -> Project:
    project: Project | None = session.scalar(
        insert(Project).values(new.model_dump()).on_conflict_do_nothing().returning(Project)
    )
    if project is None:
        raise ConflictError("name", f"the project '{new.name}' exists already")
    return project


def find_project(session: Session, name: str) -> Project | None:
    return session.scalar(select(Project).where(Project.name == name))


def project_in_body(session: Session, name: str) -> Project:
    project = find_project(session, name)
    if project is None:
        raise InvalidError(
            "project", f"there is no project '{name}'; create it with POST /projects"
        )
    return project


def lock_project(session: Session, project: Project) -> None:
    """Until the transaction ends, no other one adds commits or series to the project."""
    session.execute(
        select(Project.id).where(Project.id == project.id).with_for_update(key_share=True)
    )
