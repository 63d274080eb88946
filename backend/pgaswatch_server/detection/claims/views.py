from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.detection.claims import service
from pgaswatch_server.detection.claims.schemas import Claim, ClaimView, CommitVerdict
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(prefix="/projects/{name}/claims", tags=["claims"])


@router.get("")
def list_claims(session: Database, project: NamedProject, paging: Paging) -> Page[ClaimView]:
    claims = service.all_claims_of(session, project)
    return paging.slice(claims, service.Judge(session, project).view_of)


@router.post("", status_code=201, dependencies=WAKES_WORKER, openapi_extra=needs("triage"))
def add_claim(session: Database, project: NamedProject, claim: Claim) -> ClaimView:
    service.add_claim(session, project, claim)
    session.commit()
    return service.Judge(session, project).view_of(claim)


@router.delete(
    "/{claim}", status_code=204, dependencies=WAKES_WORKER, openapi_extra=needs("triage")
)
def remove_claim(session: Database, project: NamedProject, claim: Name) -> None:
    service.remove_claim(session, project, claim)
    session.commit()


@router.get("/{claim}/history")
def get_claim_history(
    session: Database,
    project: NamedProject,
    claim: Name,
    paging: Paging,
    machine: Name,
    config: Name = "default",
) -> Page[CommitVerdict]:
    """The verdict at each commit of the main branch that measured both its sides, oldest first."""
    definition = service.get_claim(session, project, claim)
    return paging.slice(
        service.Judge(session, project).verdicts(definition, machine, config),
        lambda verdict: verdict,
    )
