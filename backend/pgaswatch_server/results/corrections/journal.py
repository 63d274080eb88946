"""The records of corrections."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.corrections import IS_IN_FORCE, Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.platform.queue import lock_analysis
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.results.corrections.schemas import CorrectionRecord, CorrectionView, Details
from pgaswatch_server.results.corrections.summaries import summarise


def lock_history(session: Session, project_id: int) -> Project:
    """Blocks the project's analysis, uploads and other corrections until the transaction ends."""
    project = session.get_one(Project, project_id)
    lock_analysis(session, project_id)
    lock_project(session, project)
    session.flush()
    session.expire_all()
    return project


def record(
    session: Session, project: Project, details: Details, machine: str | None, actor: str, why: str
) -> Correction:
    correction = Correction(
        project_id=project.id,
        machine=machine,
        kind=details.kind,
        details=details.model_dump(mode="json"),
        actor=actor,
        reason=why,
    )
    session.add(correction)
    session.flush()
    return correction


def mark_undone(session: Session, correction: Correction, actor: str) -> None:
    correction.undone_by, correction.undone_at = actor, session.scalar(select(func.now()))
    session.flush()


def in_force(session: Session, project: Project, kind: str) -> list[Correction]:
    query = select(Correction).filter_by(project_id=project.id, kind=kind).where(IS_IN_FORCE)
    return list(session.scalars(query.order_by(Correction.id)))


def view_of(correction: Correction) -> CorrectionView:
    stored = CorrectionRecord.model_validate(correction, from_attributes=True)
    return CorrectionView(id=correction.id, summary=summarise(stored), **dict(stored))


def list_corrections(
    session: Session, project: Project, paging: PageRequest
) -> Page[CorrectionView]:
    query = select(Correction).filter_by(project_id=project.id)
    return paging.fetch(session, query, -Correction.id, lambda row: view_of(row.Correction))
