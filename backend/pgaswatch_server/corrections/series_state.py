"""Derives each series' `joined_to` and `better` from the corrections that are in force."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from pgaswatch.text.units import conversion_factor
from pgaswatch_server.alerts.journal import rearrangements
from pgaswatch_server.core.database import any_of
from pgaswatch_server.core.errors import ConflictError
from pgaswatch_server.corrections.journal import in_force
from pgaswatch_server.models.alerts import Change
from pgaswatch_server.models.analysis import AnalysisFailure
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.runs import OriginalResult, Result
from pgaswatch_server.models.series import Series
from pgaswatch_server.queue import request_analysis
from pgaswatch_server.runs.originals import correcting
from pgaswatch_server.series.joins import Joins, describe, digest_of, name_of

# Without them, history that someone had dismissed would raise its alerts again.
_INHERITED = ("smallest_change", "baseline_commit", "accepted_commit")


def update_series(session: Session, project: Project, *, check_directions: bool = False) -> None:
    """The caller has locked the history."""
    joins = Joins(session, project.id)
    stored = session.scalars(select(Series).filter_by(project_id=project.id).order_by(Series.id))
    by_digest = {series.digest: series for series in stored}
    targets = _targets(session, by_digest, joins)
    directions = {
        by_digest.get(digest_of(joins.follow(each.details["series"]))): each.details["better"]
        for each in in_force(session, project, "direction")
    }
    before = {series.id: series.joined_to or series.id for series in targets}
    after = {series.id: target.id for series, target in targets.items()}
    touched = {ends[key] for ends in (before, after) for key in ends if before[key] != after[key]}
    for series, target in targets.items():
        if series is not target and before[series.id] != target.id:
            _check(series, target, check_directions and target not in directions)
        if series.better != directions.get(series, _first_direction(series)):
            touched.add(series.id)
    affected = {key for key in after if {key, before[key], after[key]} & touched}

    with correcting(session, "series_id", affected):
        for series, target in targets.items():
            if before[series.id] != target.id:
                _link(series, target)
            first = _first_direction(series)
            series.better = directions.get(series, first)
            series.uncorrected_better = first if series in directions else None
    unused = _unused(session, affected, after)
    _update_splits(session, project, before, after, unused)
    for table in (Change, AnalysisFailure):
        session.execute(delete(table).where(table.series_id == any_of(unused)))
    session.execute(delete(Series).where(Series.id == any_of(unused)))
    request_analysis(session, project.id)


def _targets(
    session: Session, by_digest: dict[bytes, Series], joins: Joins
) -> dict[Series, Series]:
    """The series in which each one counts. Creates those that only a rename gives a name."""
    targets = {}
    chains = {series: joins.chain(name_of(series)) for series in by_digest.values()}
    # A new series takes the unit of the nearest one, whose values then stay as they are.
    for series in sorted(chains, key=lambda series: len(chains[series])):
        *former, renamed = chains[series]
        digest = digest_of(renamed) if former else series.digest
        if digest not in by_digest:
            new = Series(project_id=series.project_id, digest=digest, **renamed)
            new.unit, new.better, new.muted = series.unit, _first_direction(series), series.muted
            session.add(new)
            by_digest[digest] = targets[new] = new
        targets[series] = by_digest[digest]
    session.flush()
    return targets


def _first_direction(series: Series) -> str:
    return series.uncorrected_better or series.better


def _check(series: Series, target: Series, needs_one_direction: bool) -> None:
    old, new = (f"series {each.id}, {describe(name_of(each))}" for each in (series, target))
    if conversion_factor(series.unit, target.unit) is None:
        raise ConflictError(
            "unit", f"'{series.unit}' of {old}, cannot be converted to '{target.unit}' of {new}"
        )
    if needs_one_direction and series.joined_to is None and series.better != target.better:
        raise ConflictError(
            "better",
            f"{series.better} is better for {old}, and {target.better} for {new}; "
            "correct the direction of one of them first",
        )


def _link(series: Series, target: Series) -> None:
    series.joined_to = None if series is target else target.id
    for setting in _INHERITED:
        setattr(target, setting, getattr(target, setting) or getattr(series, setting))


def _unused(session: Session, among: Collection[int], after: Mapping[int, int]) -> set[int]:
    """Series that a rename created, and in which nothing counts any more."""
    query = select(Series.id).where(Series.id == any_of(among))
    for table in (Result, OriginalResult):
        query = query.where(~exists().where(table.series_id == Series.id))
    empty = set(session.scalars(query))
    return empty - {target for key, target in after.items() if key not in empty}


def _update_splits(
    session: Session,
    project: Project,
    before: Mapping[int, int],
    after: Mapping[int, int],
    unused: set[int],
) -> None:
    """A series that someone split off an alert stays split off under its other name."""
    for event in rearrangements(session, project.id):
        if chosen := set(event.details.get("series", [])):
            members = chosen | {key for key, target in before.items() if target in chosen}
            now = (members | {after[key] for key in members}) - unused
            if now != chosen:
                event.details = event.details | {"series": sorted(now)}
