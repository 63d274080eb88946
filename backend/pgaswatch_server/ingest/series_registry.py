"""Finds or creates the series of a run's results. Callers lock the project."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import any_, func, insert, literal, select, update
from sqlalchemy.orm import Session
from sqlalchemy.types import UserDefinedType

from pgaswatch import documents
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.series import Series
from pgaswatch_server.series.joins import Joins, digest_of

_FROM_RESULT = {"benchmark", "variant", "params", "ranks", "nodes", "metric", "unit", "better"}


class KnownSeries(NamedTuple):
    id: int
    unit: str
    better: str
    joined_to: int | None


class _Untyped(UserDefinedType[str]):
    """PostgreSQL parses an untyped parameter once, but would repeat a cast for every row."""

    cache_ok = True


def series_for(
    session: Session, project: Project, run: documents.Run, joins: Joins
) -> list[KnownSeries]:
    """The series that each result names, which may be joined to another."""
    prefix = f"{run.machine}\0{run.config}\0"
    digests = [
        sha256((prefix + result.series_key()).encode()).hexdigest() for result in run.results
    ]
    known = _known_series(session, project, digests)
    place = {"machine": run.machine, "config": run.config}
    missing = {
        digest: place | result.model_dump(include=_FROM_RESULT)
        for digest, result in zip(digests, run.results, strict=True)
        if digest not in known
    }
    if missing:
        _create(session, project, missing)
        if joins:
            _join(session, project, missing, joins)
        known = _known_series(session, project, digests)
    return [known[digest] for digest in digests]


def _create(session: Session, project: Project, by_digest: dict[str, dict[str, Any]]) -> None:
    rows = [
        {"project_id": project.id, "digest": bytes.fromhex(digest), **fields}
        for digest, fields in by_digest.items()
    ]
    if rows:
        session.connection().execute(insert(Series), rows)


def _join(session: Session, project: Project, new: dict[str, dict[str, Any]], joins: Joins) -> None:
    """A series that first appears under a former name counts under the present one."""
    targets, target_of = {}, {}
    for digest, fields in new.items():
        name = {field: value for field, value in fields.items() if field not in ("unit", "better")}
        if (renamed := joins.follow(name)) != name:
            target_of[digest] = digest_of(renamed).hex()
            targets[target_of[digest]] = {**fields, **renamed}
    if not targets:
        return
    known = _known_series(session, project, [*targets])
    _create(session, project, {key: fields for key, fields in targets.items() if key not in known})
    known = _known_series(session, project, [*targets, *target_of])
    links = [{"id": known[old].id, "joined_to": known[to].id} for old, to in target_of.items()]
    session.execute(update(Series), links)


def _known_series(
    session: Session, project: Project, digests: Sequence[str]
) -> dict[str, KnownSeries]:
    """One string goes in and one row comes out, since the driver is slow with many of either."""
    listed = literal(r"{\\x" + r",\\x".join(digests) + "}", _Untyped())
    columns = (func.encode(Series.digest, "hex"), *map(Series.__table__.c.get, KnownSeries._fields))
    query = select(*map(func.array_agg, columns))
    query = query.where(Series.project_id == project.id, Series.digest == any_(listed))
    found, *facts = (column or [] for column in session.execute(query).one())
    return dict(zip(found, map(KnownSeries, *facts), strict=True))
