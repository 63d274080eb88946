"""A retracted run stays stored and readable, and counts nowhere."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from pgaswatch_server.core.database import any_of
from pgaswatch_server.core.errors import InvalidError, NotFoundError
from pgaswatch_server.corrections.journal import in_force, lock_history, mark_undone, record
from pgaswatch_server.corrections.schemas import NewPeriodRetraction, Period, Retraction
from pgaswatch_server.models.corrections import Correction
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.queue import request_analysis
from pgaswatch_server.runs.originals import correcting
from pgaswatch_server.runs.queries import get_run


def retraction_of(session: Session, run: Run) -> Correction | None:
    return session.get(Correction, run.retraction_id) if run.retraction_id else None


def retract_run(session: Session, run_id: UUID, actor: str, reason: str) -> tuple[Correction, bool]:
    """Also says whether the retraction is new."""
    run = get_run(session, run_id)
    project = lock_history(session, run.project_id)
    if earlier := retraction_of(session, run):
        return earlier, False
    retraction = record(session, project, Retraction(runs=[run_id]), run.machine, actor, reason)
    set_retraction(session, project, [run.id], retraction)
    return retraction, True


def retract_period(
    session: Session, project: Project, new: NewPeriodRetraction, actor: str
) -> tuple[Correction, bool]:
    """Retracts the runs that are stored now. Also says whether the retraction is new."""
    lock_history(session, project.id)
    period = Period(**new.model_dump(exclude={"reason"}))
    place = period.model_dump(include={"machine", "config"}, exclude_none=True)
    query = select(Run.id, Run.uuid).filter_by(project_id=project.id, **place)
    query = query.where(Run.started_at.between(period.start, period.end), IS_NOT_RETRACTED)
    runs = dict(session.execute(query.order_by(Run.id)).all())
    if not runs:
        for earlier in reversed(in_force(session, project, "retraction")):
            if Retraction(**earlier.details).period == period:
                return earlier, False
        where = " with the config ".join(f"'{name}'" for name in place.values())
        raise InvalidError("machine", f"{where} has no run to retract between those times")
    details = Retraction(runs=list(runs.values()), period=period)
    retraction = record(session, project, details, period.machine, actor, new.reason)
    set_retraction(session, project, runs, retraction)
    return retraction, True


def restore_run(session: Session, run_id: UUID, actor: str) -> Correction:
    """Of several runs that were retracted together, this one gets a record of its own."""
    run = get_run(session, run_id)
    project = lock_history(session, run.project_id)
    if (retraction := retraction_of(session, run)) is None:
        raise NotFoundError("id", f"run {run_id} is not retracted")
    if others := [other for other in retraction.details["runs"] if other != str(run_id)]:
        shared, own = retraction, Retraction(runs=[run_id])
        shared.details = shared.details | {"runs": others}
        retraction = record(session, project, own, shared.machine, shared.actor, shared.reason)
        retraction.created_at = shared.created_at
    mark_undone(session, retraction, actor)
    set_retraction(session, project, [run.id], None)
    return retraction


def restore_runs(session: Session, project: Project, retraction: Correction) -> None:
    runs = session.scalars(select(Run.id).filter_by(retraction_id=retraction.id)).all()
    set_retraction(session, project, runs, None)


def set_retraction(
    session: Session, project: Project, run_ids: Collection[int], retraction: Correction | None
) -> None:
    with correcting(session, "run_id", run_ids):
        chosen = update(Run).where(Run.id == any_of(run_ids))
        session.execute(chosen.values(retraction_id=retraction.id if retraction else None))
    request_analysis(session, project.id)
