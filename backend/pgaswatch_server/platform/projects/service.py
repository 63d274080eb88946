from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError, NotFoundError
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects.schemas import NewProject, ProjectView
from pgaswatch_server.platform.web.paging import Page, PageRequest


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
    row = select(Project.id).where(Project.id == project.id).with_for_update(key_share=True)
    if session.scalar(row) is None:
        raise NotFoundError("project", f"the project '{project.name}' was deleted")


def list_projects(session: Session, caller: Caller, paging: PageRequest) -> Page[ProjectView]:
    query = select(Project).where(~Project.private | caller.where("read", Project.id))
    return paging.fetch(
        session, query, Project.id, lambda row: ProjectView.model_validate(row.Project)
    )
