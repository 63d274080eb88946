"""Keeps the series of a project's recent runs in memory. Callers lock the project.

Only a correction changes or deletes a series. An entry therefore holds while the corrections are
the same, and the run that was stored with it has not been rolled back, deleted or restored.
"""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ScalarSelect, Text, bindparam, cast, column, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.results.ingest.series_registry import KnownSeries, series_for
from pgaswatch_server.results.ingest.uploads import Upload
from pgaswatch_server.results.series.joins import Joins

_MOST_SERIES = 50_000


class _Entry(NamedTuple):
    series: KnownSeries
    run: UUID
    transaction: str
    corrections: tuple[int, int]


def _transaction_that_wrote(run: str) -> ScalarSelect[str]:
    return select(cast(column("xmin"), Text)).where(Run.uuid == bindparam(run)).scalar_subquery()


_STATE = select(
    _transaction_that_wrote("earlier"),
    _transaction_that_wrote("new"),
    func.count(Correction.id),
    func.count(Correction.undone_at),
).where(Correction.project_id == bindparam("project"))
# By project, the least recently used first.
_entries: dict[int, _Entry] = {}
_lock = Lock()


def cached_series(
    session: Session, project: Project, uploads: Sequence[Upload], joins: Joins
) -> KnownSeries:
    """For runs whose rows are inserted already. The answer may have other series too."""
    with _lock:
        entry = _entries.pop(project.id, None)
    runs = {"earlier": entry and entry.run, "new": uploads[0].header.id}
    earlier, new, made, undone = session.execute(_STATE, runs | {"project": project.id}).one()
    series = KnownSeries({}, {})
    if entry and (entry.transaction, entry.corrections) == (earlier, (made, undone)):
        series = entry.series
    if lacking := [each for each in uploads if not all(map(series.ids.__contains__, each.digests))]:
        found = series_for(session, project, lacking, joins)
        series = KnownSeries(series.ids | found.ids, series.stored_as | found.stored_as)
    with _lock:
        _entries[project.id] = _Entry(series, uploads[0].header.id, new, (made, undone))
        while sum(len(each.series.ids) for each in _entries.values()) > _MOST_SERIES:
            del _entries[next(iter(_entries))]
    return series
