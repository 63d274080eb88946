from fastapi import APIRouter

from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.machines.schemas import MachineView
from pgaswatch_server.results.machines.service import machines_of

router = APIRouter(tags=["machines"])


@router.get("/projects/{name}/machines")
def list_machines(session: Database, project: NamedProject, paging: Paging) -> Page[MachineView]:
    """An item for each machine and config that has ever reported."""
    return paging.slice(machines_of(session, project), lambda machine: machine)
