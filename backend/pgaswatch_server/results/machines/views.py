from fastapi import APIRouter

from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.machines.agents import agents_of
from pgaswatch_server.results.machines.schemas import AgentView, MachineView
from pgaswatch_server.results.machines.service import machines_of

router = APIRouter(tags=["machines"])


@router.get("/projects/{name}/machines")
def list_machines(session: Database, project: NamedProject, paging: Paging) -> Page[MachineView]:
    """An item for each machine and config that has ever reported."""
    return paging.slice(machines_of(session, project), lambda machine: machine)


@router.get("/projects/{name}/agents")
def list_agents(session: Database, project: NamedProject, paging: Paging) -> Page[AgentView]:
    """An item for each machine and config whose agent has ever asked for work."""
    return paging.slice(agents_of(session, project), lambda agent: agent)
