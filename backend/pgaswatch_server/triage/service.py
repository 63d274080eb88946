from sqlalchemy import select, update
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.journal import record, set_field
from pgaswatch_server.analysis.service import regrouping
from pgaswatch_server.commits.revisions import SHORTEST_HASH, hash_of
from pgaswatch_server.commits.timeline import load_timeline
from pgaswatch_server.core.errors import ConflictError, InvalidError
from pgaswatch_server.models.alerts import Alert, Change
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.series import Series
from pgaswatch_server.models.triage import AlertEvent
from pgaswatch_server.queue import request_analysis
from pgaswatch_server.triage.schemas import EventView, ProjectSettings, SeriesSettings, Triage
from pgaswatch_server.web.paging import Page, PageRequest

_NOT_INHERITED = {"id", "created_at", "is_split_off"}


def apply_triage(session: Session, alert: Alert, actor: str, triage: Triage) -> None:
    session.refresh(alert, ["state", "note", "ticket"], with_for_update=True)
    if alert.shape == "drift" and triage.state == "expected" and alert.branch is None:
        accepted = update(Series).where(Series.id.in_(_series_of(session, alert)))
        session.execute(accepted.values(accepted_commit=alert.bad.hash))
        request_analysis(session, alert.project_id)
    for field, value in triage.model_dump(exclude_none=True).items():
        set_field(session, alert, actor, field, value)


def merge(session: Session, alert: Alert, actor: str, other_id: int) -> None:
    with regrouping(session, alert.project_id):
        other = session.get(Alert, other_id)
        place = (alert.project_id, alert.machine)
        if other is None or other is alert or (other.project_id, other.machine) != place:
            raise InvalidError("alert", "must be another alert of the same project and machine")
        if other.branch != alert.branch:
            raise InvalidError("alert", "must be an alert of the same branch")
        for each in (alert, other):
            if each.merged_into:
                raise ConflictError("alert", f"{each.id} is merged into {each.merged_into} already")
        other.merged_into = alert.id
        record(session, alert, actor, "merge", alert=other.id)
        record(session, other, actor, "merged_into", alert=alert.id)


def split(session: Session, alert: Alert, actor: str, series_ids: list[int]) -> Alert:
    with regrouping(session, alert.project_id):
        if not set(series_ids) < _series_of(session, alert):
            raise InvalidError("series", "must be some of the alert's series, but not all")
        inherited = {column.name for column in Alert.__table__.columns} - _NOT_INHERITED
        new = Alert(is_split_off=True, **{name: getattr(alert, name) for name in inherited})
        session.add(new)
        session.flush()
        record(session, alert, actor, "split", alert=new.id, series=series_ids)
        record(session, new, actor, "split_from", alert=alert.id)
    return new


def configure_series(session: Session, series: Series, settings: SeriesSettings) -> None:
    project = session.get_one(Project, series.project_id)
    changes = settings.model_dump(include=set(SeriesSettings.model_fields), exclude_unset=True)
    for field, value in changes.items():
        if field == "baseline_commit":
            value = _commit_on_main(session, project, field, value)
        setattr(series, field, value)
    request_analysis(session, project.id)


def configure_project(session: Session, project: Project, settings: ProjectSettings) -> None:
    if settings.private is not None:
        project.private = settings.private
    if "pinned_commit" in settings.model_fields_set:
        pin(session, project, settings.pinned_commit)
    if settings.release_branches is not None:
        project.release_branches = settings.release_branches
        request_analysis(session, project.id)
    if "commit_url" in settings.model_fields_set:
        project.commit_url = settings.commit_url
    if "smallest_change" in settings.model_fields_set:
        project.smallest_change = settings.smallest_change
        request_analysis(session, project.id)


def pin(session: Session, project: Project, commit: str | None) -> None:
    project.pinned_commit = _commit_on_main(session, project, "pinned_commit", commit)
    request_analysis(session, project.id)


def _series_of(session: Session, alert: Alert) -> set[int]:
    return set(session.scalars(select(Change.series_id).where(Change.alert_id == alert.id)))


def _commit_on_main(
    session: Session, project: Project, field: str, revision: str | None
) -> str | None:
    """The whole hash, from its beginning or from a name."""
    if revision is None:
        return None
    start = hash_of(session, project, revision)
    hashes = load_timeline(session, project).position_of_hash
    matches = [commit for commit in hashes if commit and commit.startswith(start)]
    if len(start) < SHORTEST_HASH:
        raise InvalidError(field, f"{revision} is no release or tag, and too short for a hash")
    if len(matches) != 1:
        raise InvalidError(
            field, f"{revision} names {len(matches)} commits of {project.main_branch}"
        )
    return matches[0]


def list_events(session: Session, alert: Alert, paging: PageRequest) -> Page[EventView]:
    query = select(AlertEvent).where(AlertEvent.alert_id == alert.id)
    return paging.fetch(
        session, query, AlertEvent.id, lambda row: EventView.model_validate(row.AlertEvent)
    )
