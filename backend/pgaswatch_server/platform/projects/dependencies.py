from typing import Annotated

from fastapi import Depends

from pgaswatch.documents.runs import Name
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.platform.web.dependencies import Database


def _project_in_path(session: Database, name: Name) -> Project:
    project = find_project(session, name)
    if project is None:
        raise NotFoundError("project", f"there is no project '{name}'")
    return project


NamedProject = Annotated[Project, Depends(_project_in_path)]
