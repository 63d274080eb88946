"""Derives each series' `joined_to`, `better` and inherited settings from the corrections."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from pgaswatch.system.text.labels import series_label
from pgaswatch.system.text.units import conversion_factor
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import ConflictError
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.analysis import AnalysisFailure
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import OriginalResult, Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.results.corrections.journal import in_force
from pgaswatch_server.results.runs.originals import correcting
from pgaswatch_server.results.series.joins import Joins, digest_of, has_digest, name_of

# Without them, history that someone had dismissed would raise its alerts again.
_INHERITED = ("muted", "smallest_change", "baseline_commit", "accepted_commit")


def update_series(session: Session, project: Project, *, check_directions: bool = False) -> None:
    """The caller has locked the history."""
    joins = Joins(session, project.id)
    corrected = {
        digest_of(joins.follow(each.details["series"])): each.details["better"]
        for each in in_force(session, project, "direction")
    }
    by_digest = _concerned(session, project, joins, corrected)
    targets = _targets(session, by_digest, joins)
    directions = {by_digest.get(digest): better for digest, better in corrected.items()}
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
                series.joined_to = None if series is target else target.id
            first = _first_direction(series)
            series.better = directions.get(series, first)
            series.uncorrected_better = first if series in directions else None
    machines = {series.machine for series in targets if series.id in affected}
    unused = _unused(session, affected, after)
    _pass_on_settings({series.id: series for series in targets}, before, after, unused)
    _forget_in_journal(session, project, unused)
    for table in (Change, AnalysisFailure):
        session.execute(delete(table).where(table.series_id == any_of(unused)))
    session.execute(delete(Series).where(Series.id == any_of(unused)))
    for machine in machines:
        request_analysis(session, project.id, machine)


def _concerned(
    session: Session, project: Project, joins: Joins, corrected: Collection[bytes]
) -> dict[bytes, Series]:
    """By digest, the series that a correction names, leads to, or has changed."""
    own = select(Series).filter_by(project_id=project.id).order_by(Series.id)
    is_changed = Series.joined_to.is_not(None) | Series.uncorrected_better.is_not(None)
    named = session.scalars(
        own.where(is_changed | joins.may_rename() | has_digest(corrected))
    ).all()
    digests = {digest_of(joins.follow(name_of(series))) for series in named}
    ids = {each for series in named for each in (series.id, series.joined_to) if each}
    found = session.scalars(own.where(has_digest(digests) | (Series.id == any_of(ids))))
    return {series.digest: series for series in found}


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
            new.unit, new.better = series.unit, _first_direction(series)
            session.add(new)
            by_digest[digest] = targets[new] = new
        targets[series] = by_digest[digest]
    session.flush()
    return targets


def _first_direction(series: Series) -> str:
    return series.uncorrected_better or series.better


def _check(series: Series, target: Series, needs_one_direction: bool) -> None:
    old, new = (f"series {each.id}, {series_label(name_of(each))}" for each in (series, target))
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


def _pass_on_settings(
    by_id: Mapping[int, Series],
    before: Mapping[int, int],
    after: Mapping[int, int],
    unused: Collection[int],
) -> None:
    """A series has the settings of those that are joined to it, where it has none of its own."""
    moved = [key for key in after if before[key] != after[key]]
    for key in moved:
        # The series that a rename created goes with its undo, and what was set on it goes back.
        if (gone := by_id[before[key]]).id in unused:
            for name in set(_INHERITED).difference(gone.inherited):
                setattr(by_id[key], name, getattr(gone, name))
    members_of = defaultdict(list)
    for key in after:
        if after[key] != key:
            members_of[after[key]].append(by_id[key])
    for target in (by_id[key] for key in {ends[key] for ends in (before, after) for key in moved}):
        members = members_of[target.id]
        new = [member for member in members if before[member.id] != target.id]
        inherited = []
        for name in _INHERITED:
            was_inherited = name in target.inherited
            if was_inherited or not getattr(target, name):
                values = [getattr(member, name) for member in (members if was_inherited else new)]
                setattr(
                    target, name, next(filter(None, values), False if name == "muted" else None)
                )
                inherited += [name] * bool(values)
        target.inherited = inherited


def _unused(session: Session, among: Collection[int], after: Mapping[int, int]) -> set[int]:
    """Series that a rename created, and in which nothing counts any more."""
    query = select(Series.id).where(Series.id == any_of(among))
    for table in (Result, OriginalResult):
        query = query.where(~exists().where(table.series_id == Series.id))
    empty = set(session.scalars(query))
    return empty - {target for key, target in after.items() if key not in empty}


def _forget_in_journal(session: Session, project: Project, deleted: set[int]) -> None:
    events = select(AlertEvent).join(Alert).where(Alert.project_id == project.id)
    events = events.where(AlertEvent.action.in_(["merge", "split"]))
    for event in session.scalars(events) if deleted else ():
        if deleted.intersection(chosen := event.details.get("series", [])):
            event.details = event.details | {"series": sorted(set(chosen) - deleted)}
