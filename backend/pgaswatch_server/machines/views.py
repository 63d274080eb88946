from fastapi import APIRouter

from pgaswatch_server.machines.schemas import MachineView
from pgaswatch_server.machines.service import machines_of
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["machines"])


@router.get("/projects/{name}/machines")
def list_machines(session: Database, project: NamedProject, paging: Paging) -> Page[MachineView]:
    """An item for each machine and config that has ever reported."""
    return paging.slice(machines_of(session, project), lambda machine: machine)
