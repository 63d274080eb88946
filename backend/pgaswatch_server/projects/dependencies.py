from typing import Annotated

from fastapi import Depends

from pgaswatch.documents import Name
from pgaswatch_server.core.errors import NotFoundError
from pgaswatch_server.models.projects import Project
from pgaswatch_server.projects.service import find_project
from pgaswatch_server.web.dependencies import Database


def _project_in_path(session: Database, name: Name) -> Project:
    project = find_project(session, name)
    if project is None:
        raise NotFoundError("project", f"there is no project '{name}'")
    return project


NamedProject = Annotated[Project, Depends(_project_in_path)]
