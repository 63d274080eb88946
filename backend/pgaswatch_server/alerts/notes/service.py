from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.notes.schemas import NewNote, NoteRecord, NoteView, PlacedNote
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.notes import MachineNote
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.results.series.joins import Joins

# People rarely know the exact time.
_SLACK = timedelta(hours=12)


def add_note(session: Session, project: Project, actor: str, new: NewNote) -> NoteView:
    runs = select(Run).filter_by(project_id=project.id, machine=new.machine)
    if not session.scalar(select(runs.exists())):
        raise InvalidError("machine", f"no machine named '{new.machine}' has reported")
    note = store_note(session, project, NoteRecord(**new.model_dump(), actor=actor))
    return NoteView.model_validate(note, from_attributes=True)


def store_note(session: Session, project: Project, record: NoteRecord) -> MachineNote:
    """The same note is stored only once."""
    fields = {"project_id": project.id, **record.model_dump()}
    note = session.scalar(select(MachineNote).filter_by(**fields)) or MachineNote(**fields)
    session.add(note)
    session.flush()
    return note


def remove_note(session: Session, note_id: int) -> None:
    session.execute(delete(MachineNote).filter_by(id=note_id))


def notes_of(session: Session, project_id: int) -> list[NoteView]:
    """Newest first, under the present names of their machines."""
    stored = select(MachineNote).filter_by(project_id=project_id)
    notes = [
        NoteView.model_validate(note, from_attributes=True)
        for note in session.scalars(stored.order_by(MachineNote.at.desc(), MachineNote.id))
    ]
    if notes and (joins := Joins(session, project_id)):
        for note in notes:
            note.machine = joins.follow({"machine": note.machine})["machine"]
    return notes


def placed(
    session: Session, project: Project, note: NoteView, config: str | None, branch: str | None
) -> PlacedNote:
    earlier = select(func.max(BranchCommit.position)).select_from(Run).join(Commit)
    earlier = earlier.join(BranchCommit, in_history(session, project, branch))
    earlier = earlier.where(Run.machine == note.machine, Run.started_at < note.at, IS_NOT_RETRACTED)
    if config:
        earlier = earlier.where(Run.config == config)
    return PlacedNote(**note.model_dump(), after_position=session.scalar(earlier))


def notes_beside(session: Session, alerts: Sequence[Alert]) -> dict[int, list[NoteView]]:
    """For each of one project's alerts, the notes from when its two commits were measured."""
    notes = notes_of(session, alerts[0].project_id) if alerts else []
    if not notes:
        return {}
    ends = {alert.id: (alert.good_commit_id, alert.bad_commit_id) for alert in alerts}
    periods = select(Run.machine, Run.commit_id, func.min(Run.started_at), func.max(Run.started_at))
    periods = periods.where(Run.commit_id == any_of(set().union(*ends.values())), IS_NOT_RETRACTED)
    times_of = {
        (machine, commit): (first, last)
        for machine, commit, first, last in session.execute(
            periods.group_by(Run.machine, Run.commit_id)
        )
    }
    beside = {}
    for alert in alerts:
        times = [time for end in ends[alert.id] for time in times_of.get((alert.machine, end), ())]
        if times:
            start, end = min(times) - _SLACK, max(times) + _SLACK
            beside[alert.id] = [
                note for note in notes if note.machine == alert.machine and start <= note.at <= end
            ]
    return beside
