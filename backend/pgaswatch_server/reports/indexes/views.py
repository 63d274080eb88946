from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.reports.indexes.schemas import Contribution, MachineIndexes
from pgaswatch_server.reports.indexes.service import Indexer

router = APIRouter(prefix="/projects/{name}/indexes", tags=["indexes"])


@router.get("")
def list_indexes(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name | None = None,
    config: Name | None = None,
) -> Page[MachineIndexes]:
    """For each machine and config, each family's speed against the last release."""
    indexer = Indexer(session, project)
    return paging.slice(indexer.places(machine, config), indexer.indexes)


@router.get("/contributions")
def list_contributions(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name,
    benchmark: Name,
    config: Name = "default",
) -> Page[Contribution]:
    """What each series adds to the newest value of a family's index, the largest first."""
    contributions = Indexer(session, project).contributions((machine, config), benchmark)
    return paging.slice(contributions, lambda contribution: contribution)
