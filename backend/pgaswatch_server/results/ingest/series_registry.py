"""Finds or creates the series of a run's results. Callers lock the project."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import LargeBinary, any_, func, insert, literal, select, update
from sqlalchemy.orm import Session
from sqlalchemy.types import UserDefinedType

from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.ingest.uploads import Upload
from pgaswatch_server.results.series.joins import Joins, digest_of

_FROM_RESULT = ("benchmark", "variant", "params", "ranks", "nodes", "metric", "unit", "better")
_DIGEST_BYTES = 32
_DIGEST_AND_ID = np.dtype([("digest", f"V{_DIGEST_BYTES}"), ("id", ">i4")])


class StoredAs(NamedTuple):
    unit: str
    better: str
    joined_to: int | None


class KnownSeries(NamedTuple):
    """Both are by digest."""

    ids: dict[bytes, int]
    stored_as: dict[bytes, StoredAs]


class _Untyped(UserDefinedType[str]):
    """PostgreSQL parses an untyped parameter once, but would repeat a cast for every row."""

    cache_ok = True


def series_for(
    session: Session, project: Project, uploads: Sequence[Upload], joins: Joins
) -> KnownSeries:
    """The series that the results name, which may be joined to others."""
    digests = list(dict.fromkeys(chain.from_iterable(upload.digests for upload in uploads)))
    known = _known_series(session, project, digests)
    if len(known.ids) == len(digests):
        return known
    missing: dict[bytes, dict[str, Any]] = {}
    for upload in uploads:
        place = {"machine": upload.header.machine, "config": upload.header.config}
        for at, digest in enumerate(upload.digests):
            # A series takes the unit of its first result.
            if digest not in known.ids and digest not in missing:
                missing[digest] = place | {name: upload.results[name][at] for name in _FROM_RESULT}
    _create(session, project, missing)
    if joins:
        _join(session, project, missing, joins)
    return _known_series(session, project, digests)


def _create(session: Session, project: Project, by_digest: dict[bytes, dict[str, Any]]) -> None:
    rows = [
        {"project_id": project.id, "digest": digest, **fields}
        for digest, fields in by_digest.items()
    ]
    if rows:
        session.connection().execute(insert(Series), rows)


def _join(
    session: Session, project: Project, new: dict[bytes, dict[str, Any]], joins: Joins
) -> None:
    """A series that first appears under a former name counts under the present one."""
    targets, target_of = {}, {}
    for digest, fields in new.items():
        name = {field: value for field, value in fields.items() if field not in ("unit", "better")}
        if (renamed := joins.follow(name)) != name:
            target_of[digest] = digest_of(renamed)
            targets[target_of[digest]] = {**fields, **renamed}
    if not targets:
        return
    known = _known_series(session, project, [*targets])
    _create(
        session, project, {key: fields for key, fields in targets.items() if key not in known.ids}
    )
    known = _known_series(session, project, [*targets, *target_of])
    links = [{"id": known.ids[old], "joined_to": known.ids[to]} for old, to in target_of.items()]
    session.execute(update(Series), links)


def _known_series(session: Session, project: Project, digests: Sequence[bytes]) -> KnownSeries:
    """One string goes in and few rows come out, since the driver is slow with many of either."""
    in_hex = b"".join(digests).hex(",", _DIGEST_BYTES)
    listed = literal(r"{\\x" + in_hex.replace(",", r",\\x") + "}", _Untyped())
    alike = Series.unit, Series.better, Series.joined_to
    row = func.byteacat(Series.digest, func.int4send(Series.id))
    query = select(*alike, func.string_agg(row, literal(b""), type_=LargeBinary)).group_by(*alike)
    query = query.where(Series.project_id == project.id, Series.digest == any_(listed))
    known = KnownSeries({}, {})
    for unit, better, joined_to, packed in session.execute(query):
        members = np.frombuffer(packed, _DIGEST_AND_ID)
        found = members["digest"].tolist()
        known.ids.update(zip(found, members["id"].tolist(), strict=True))
        known.stored_as.update(dict.fromkeys(found, StoredAs(unit, better, joined_to)))
    return known
