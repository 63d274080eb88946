from fastapi import APIRouter
from sqlalchemy import select

from pgaswatch_server.access.dependencies import NEEDS_TOKEN
from pgaswatch_server.projects import service
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.projects.models import Project
from pgaswatch_server.projects.schemas import NewProject, ProjectView
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["projects"])


@router.post("/projects", status_code=201, dependencies=NEEDS_TOKEN)
def create_project(session: Database, new: NewProject) -> ProjectView:
    project = service.create_project(session, new)
    session.commit()
    return ProjectView.model_validate(project)


@router.get("/projects")
def list_projects(session: Database, paging: Paging) -> Page[ProjectView]:
    return paging.fetch(
        session, select(Project), Project.id, lambda row: ProjectView.model_validate(row.Project)
    )


@router.get("/projects/{name}")
def get_project(project: NamedProject) -> ProjectView:
    return ProjectView.model_validate(project)
