"""A retracted run stays stored and readable, and counts nowhere."""

from collections import defaultdict
from uuid import UUID

from sqlalchemy import ARRAY, Uuid, any_, literal, select, update
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import InvalidError, NotFoundError
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.results.corrections.journal import in_force, lock_history, mark_undone, record
from pgaswatch_server.results.corrections.schemas import NewPeriodRetraction, Period, Retraction
from pgaswatch_server.results.runs.originals import correcting
from pgaswatch_server.results.runs.queries import get_run
from pgaswatch_server.results.series.joins import Joins


def retraction_of(session: Session, run: Run) -> Correction | None:
    return session.get(Correction, run.retraction_id) if run.retraction_id else None


def retract_run(session: Session, run_id: UUID, actor: str, reason: str) -> tuple[Correction, bool]:
    """Also says whether the retraction is new."""
    run = get_run(session, run_id)
    project = lock_history(session, run.project_id)
    if own := [each for each in _covering(session, project, run) if not each.details.get("period")]:
        return own[0], False
    retraction = record(session, project, Retraction(runs=[run_id]), run.machine, actor, reason)
    apply_retractions(session, project)
    return retraction, True


def retract_period(
    session: Session, project: Project, new: NewPeriodRetraction, actor: str
) -> tuple[Correction, bool]:
    """Retracts the runs that are stored now. Also says whether the retraction is new."""
    lock_history(session, project.id)
    period = Period(**new.model_dump(exclude={"reason"}))
    place = period.model_dump(include={"machine", "config"}, exclude_none=True)
    query = select(Run.uuid).filter_by(project_id=project.id, **place).order_by(Run.id)
    runs = session.scalars(query.where(Run.started_at.between(period.start, period.end))).all()
    if not runs:
        where = " with the config ".join(f"'{name}'" for name in place.values())
        raise InvalidError("machine", f"{where} has no run to retract between those times")
    earlier = {
        each: Retraction(**each.details) for each in in_force(session, project, "retraction")
    }
    same = [each for each, details in earlier.items() if details.period == period]
    taken = {run for each in same for run in earlier[each].runs}
    if not (runs := [run for run in runs if run not in taken]):
        return same[-1], False
    details = Retraction(runs=runs, period=period)
    retraction = record(session, project, details, period.machine, actor, new.reason)
    apply_retractions(session, project)
    return retraction, True


def restore_run(session: Session, run_id: UUID, actor: str) -> Correction:
    """Undoes its own retraction. Without one, it leaves its periods, under a record of its own."""
    run = get_run(session, run_id)
    project = lock_history(session, run.project_id)
    if not (covering := _covering(session, project, run)):
        raise NotFoundError("id", f"run {run_id} is not retracted")
    for retraction in [each for each in covering if not each.details.get("period")] or covering:
        if others := [other for other in retraction.details["runs"] if other != str(run_id)]:
            shared, own = retraction, Retraction(runs=[run_id])
            shared.details = shared.details | {"runs": others}
            retraction = record(session, project, own, shared.machine, shared.actor, shared.reason)
            retraction.created_at = shared.created_at
        mark_undone(session, retraction, actor)
    apply_retractions(session, project)
    return retraction


def apply_retractions(session: Session, project: Project) -> None:
    """A run is retracted while any retraction that names it is in force. It shows the newest."""
    wanted = {
        UUID(run): retraction.id
        for retraction in in_force(session, project, "retraction")
        for run in retraction.details["runs"]
    }
    concerned = select(Run.id, Run.uuid, Run.retraction_id, Run.machine).filter_by(
        project_id=project.id
    )
    is_named = Run.uuid == any_(literal(list(wanted), ARRAY(Uuid)))
    moves, machines = defaultdict(list), set()
    for run in session.execute(concerned.where(is_named | ~IS_NOT_RETRACTED)):
        if run.retraction_id != wanted.get(run.uuid):
            moves[wanted.get(run.uuid)].append(run.id)
            machines.add(run.machine)
    for retraction_id, run_ids in moves.items():
        with correcting(session, "run_id", run_ids):
            chosen = update(Run).where(Run.id == any_of(run_ids))
            session.execute(chosen.values(retraction_id=retraction_id))
    for machine in machines if Joins(session, project.id).keep_places else [None]:
        request_analysis(session, project.id, machine)


def _covering(session: Session, project: Project, run: Run) -> list[Correction]:
    retractions = in_force(session, project, "retraction") if run.retraction_id else []
    return [each for each in retractions if str(run.uuid) in each.details["runs"]]
