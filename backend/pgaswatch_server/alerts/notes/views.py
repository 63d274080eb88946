from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.alerts.notes import service
from pgaswatch_server.alerts.notes.schemas import NewNote, NoteView, PlacedNote
from pgaswatch_server.platform.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["notes"])


@router.get("/projects/{name}/notes")
def list_notes(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name | None = None,
    config: Name | None = None,
    branch: Name | None = None,
) -> Page[PlacedNote]:
    """Newest first. `config` and `branch` say in which history to place them."""
    notes = service.notes_of(session, project.id)
    return paging.slice(
        [note for note in notes if machine in (None, note.machine)],
        lambda note: service.placed(session, project, note, config, branch),
    )


@router.post(
    "/projects/{name}/notes",
    status_code=201,
    openapi_extra=needs("triage", checks_scope_itself=True),
)
def add_note(
    session: Database, caller: CurrentCaller, actor: Actor, project: NamedProject, new: NewNote
) -> NoteView:
    caller.require("triage", project.id, new.machine)
    note = service.add_note(session, project, actor, new)
    session.commit()
    return note


@router.delete("/notes/{id}", status_code=204, openapi_extra=needs("triage"))
def remove_note(session: Database, id: RowId) -> None:
    service.remove_note(session, id)
    session.commit()
