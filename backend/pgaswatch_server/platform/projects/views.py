from fastapi import APIRouter

from pgaswatch_server.platform.access.dependencies import CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.errors import ForbiddenError
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects import service
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.schemas import NewProject, ProjectView
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["projects"])


@router.post("/projects", status_code=201, openapi_extra=needs("upload", checks_scope_itself=True))
def create_project(session: Database, caller: CurrentCaller, new: NewProject) -> ProjectView:
    """Needs an admin of the whole server. A runner learns from the 409 that its project exists."""
    existing = service.find_project(session, new.name)
    if existing:
        caller.require_in_project("upload", existing.id)
    elif not caller.may("admin", None):
        ids = {grant.project_id for grant in caller.grants if grant.project_id}
        own = {f"'{session.get_one(Project, each).name}'" for each in ids}
        hint = (
            f"; if you mean {' or '.join(sorted(own))}, set `project` to that in the config"
            if own
            else ""
        )
        raise ForbiddenError(
            "name",
            f"there is no project '{new.name}', and creating one needs the role 'admin' on the "
            f"whole server{hint}",
        )
    project = service.create_project(session, new)
    session.commit()
    return ProjectView.model_validate(project)


@router.get("/projects", openapi_extra=needs("nothing"))
def list_projects(session: Database, caller: CurrentCaller, paging: Paging) -> Page[ProjectView]:
    """The projects that the caller may read."""
    return service.list_projects(session, caller, paging)


@router.get("/projects/{name}")
def get_project(project: NamedProject) -> ProjectView:
    return ProjectView.model_validate(project)
