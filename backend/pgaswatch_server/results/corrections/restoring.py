"""Takes over the corrections of a project that another server exported."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.results.corrections.places import update_places
from pgaswatch_server.results.corrections.retractions import apply_retractions
from pgaswatch_server.results.corrections.schemas import CorrectionRecord, Retraction
from pgaswatch_server.results.corrections.series_state import update_series


def restore_corrections(
    session: Session, project: Project, records: Sequence[CorrectionRecord]
) -> None:
    """Recognises those imported before by their times, which are exact to the microsecond."""
    known = set(session.scalars(select(Correction.created_at).filter_by(project_id=project.id)))
    if not (new := [record for record in records if record.created_at not in known]):
        return
    run_ids = set(session.scalars(select(Run.uuid).filter_by(project_id=project.id)))
    for record in new:
        details = record.details
        fields = dict(record) | {"details": details.model_dump(mode="json")}
        correction = Correction(project_id=project.id, kind=details.kind, **fields)
        session.add(correction)
        session.flush()
        runs = details.runs if isinstance(details, Retraction) and not record.undone_at else []
        if missing := [run for run in runs if run not in run_ids]:
            raise InvalidError("corrections", f"the project has no run {missing[0]} to retract")
    apply_retractions(session, project)
    update_series(session, project)
    update_places(session, project)
