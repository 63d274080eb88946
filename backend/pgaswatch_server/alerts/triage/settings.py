"""The settings of a project and of its series."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.triage.conflicts import require_unchanged
from pgaswatch_server.alerts.triage.schemas import (
    ProjectSettings,
    ProjectSettingsChange,
    SeriesSettings,
    SeriesSettingsChange,
    TunedSeries,
)
from pgaswatch_server.history.revisions import SHORTEST_HASH, hash_of
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.results.series.queries import IS_TUNED

_NEVER_NULL = ("private", "release_branches")
_AFFECTS_ALERTS = {"pinned_commit", "release_branches", "smallest_change"}


def configure_series(session: Session, series: Series, settings: SeriesSettingsChange) -> None:
    project = session.get_one(Project, series.project_id)
    changes = settings.model_dump(include=set(SeriesSettings.model_fields), exclude_unset=True)
    if revision := settings.baseline_commit:
        changes["baseline_commit"] = _commit_on_main(session, project, "baseline_commit", revision)
    session.refresh(
        series, [*SeriesSettings.model_fields, "inherited"], with_for_update={"key_share": True}
    )
    require_unchanged(series, changes, settings, "this series")
    edited = {field for field, value in changes.items() if getattr(series, field) != value}
    series.inherited = [field for field in series.inherited if field not in edited]
    for field, value in changes.items():
        setattr(series, field, value)
    request_analysis(session, project.id, series.machine)


def configure_project(session: Session, project: Project, settings: ProjectSettingsChange) -> None:
    sent = settings.model_dump(include=set(ProjectSettings.model_fields), exclude_unset=True)
    changes = {
        field: value
        for field, value in sent.items()
        if value is not None or field not in _NEVER_NULL
    }
    if revision := settings.pinned_commit:
        changes["pinned_commit"] = _commit_on_main(session, project, "pinned_commit", revision)
    lock_project(session, project)
    session.refresh(project)
    require_unchanged(project, changes, settings, "this project")
    for field, value in changes.items():
        setattr(project, field, value)
    if _AFFECTS_ALERTS & changes.keys():
        request_analysis(session, project.id)


def list_tuned_series(session: Session, project: Project, paging: PageRequest) -> Page[TunedSeries]:
    query = select(Series).filter_by(project_id=project.id, joined_to=None).where(IS_TUNED)
    return paging.fetch(
        session, query, Series.id, lambda row: TunedSeries.model_validate(row.Series)
    )


def _commit_on_main(session: Session, project: Project, field: str, revision: str) -> str:
    """The whole hash, from its beginning or from a name."""
    start = hash_of(session, project, revision)
    if len(start) < SHORTEST_HASH:
        raise InvalidError(field, f"{revision} is no release or tag, and too short for a hash")
    hashes = load_timeline(session, project).position_of_hash
    match [commit for commit in hashes if commit and commit.startswith(start)]:
        case [commit]:
            return commit
        case []:
            raise InvalidError(
                field, f"{project.main_branch} has no commit, release or tag '{revision}'"
            )
        case _:
            raise InvalidError(field, f"more than one commit begins with '{revision}'")
