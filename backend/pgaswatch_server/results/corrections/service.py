"""Joins series, corrects directions, and undoes any correction."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Better
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.corrections.journal import in_force, lock_history, mark_undone, record
from pgaswatch_server.results.corrections.places import update_places
from pgaswatch_server.results.corrections.retractions import apply_retractions
from pgaswatch_server.results.corrections.schemas import (
    Direction,
    Join,
    NewJoin,
    NewRename,
    WholeName,
)
from pgaswatch_server.results.corrections.series_state import update_series
from pgaswatch_server.results.series.joins import is_place, name_of
from pgaswatch_server.results.series.queries import get_series


def join_series(
    session: Session, caller: Caller, actor: str, later: Series, new: NewJoin
) -> tuple[Correction, bool]:
    """Also says whether the join is new."""
    project = lock_history(session, later.project_id)
    earlier = session.get(Series, new.series)
    if earlier is None or earlier is later or earlier.project_id != project.id:
        raise InvalidError("series", "must be another series of the same project")
    machine = later.machine if earlier.machine == later.machine else None
    caller.require("triage", project.id, machine)
    join = Join(old=WholeName(**name_of(earlier)), new=WholeName(**name_of(later)))
    if same := _same_join(session, project, join):
        return same, False
    if earlier.joined_to:
        raise InvalidError("series", f"{earlier.id} is joined to {earlier.joined_to} already")
    return _add_join(session, project, join, machine, actor, new.reason), True


def rename(
    session: Session, caller: Caller, actor: str, project: Project, new: NewRename
) -> tuple[Correction, bool]:
    """Also says whether the join is new."""
    machine = None if new.field == "machine" else new.only.machine
    caller.require("triage", project.id, machine)
    if new.old == new.new:
        raise InvalidError("new", "must differ from the old name")
    if getattr(new.only, new.field, None):
        raise InvalidError(f"only.{new.field}", "cannot limit a rename of the same field")
    lock_history(session, project.id)
    join = new.as_join()
    if same := _same_join(session, project, join):
        return same, False
    named = select(Series).filter_by(project_id=project.id, joined_to=None, **new.pattern())
    if not session.scalar(select(named.exists())):
        wanted = " and ".join(f"the {field} '{name}'" for field, name in new.pattern().items())
        raise InvalidError("old", f"no series has {wanted}")
    return _add_join(session, project, join, machine, actor, new.reason), True


def correct_direction(
    session: Session, caller: Caller, actor: str, series: Series, better: Better, reason: str
) -> None:
    project = lock_history(session, series.project_id)
    series = get_series(session, series.joined_to or series.id)
    caller.require("triage", project.id, series.machine)
    if series.better != better:
        details = Direction(series=WholeName(**name_of(series)), better=better)
        record(session, project, details, series.machine, actor, reason)
        update_series(session, project)


def undo(session: Session, correction: Correction, actor: str) -> None:
    project = lock_history(session, correction.project_id)
    if correction.undone_at:
        return
    mark_undone(session, correction, actor)
    if correction.kind == "retraction":
        apply_retractions(session, project)
    else:
        update_series(session, project)
        _move_runs(session, project, correction)


def _move_runs(session: Session, project: Project, correction: Correction) -> None:
    if correction.kind == "join" and is_place(correction.details["old"]):
        update_places(session, project)


def _same_join(session: Session, project: Project, join: Join) -> Correction | None:
    details = join.model_dump(mode="json")
    joins = in_force(session, project, "join")
    return next((other for other in joins if other.details == details), None)


def _add_join(
    session: Session, project: Project, join: Join, machine: str | None, actor: str, reason: str
) -> Correction:
    correction = record(session, project, join, machine, actor, reason)
    update_series(session, project, check_directions=True)
    _move_runs(session, project, correction)
    return correction
