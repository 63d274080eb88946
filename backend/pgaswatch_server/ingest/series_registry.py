"""Finds or creates the series of a run's results. Callers lock the project."""

from hashlib import sha256

from sqlalchemy import any_, func, insert, literal, select
from sqlalchemy.orm import Session
from sqlalchemy.types import UserDefinedType

from pgaswatch import documents
from pgaswatch_server.core.errors import InvalidError
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.series import Series

_FROM_RESULT = {"benchmark", "variant", "params", "ranks", "nodes", "metric", "unit", "better"}


class _Untyped(UserDefinedType[str]):
    """PostgreSQL parses an untyped parameter once, but would repeat a cast for every row."""

    cache_ok = True


def series_ids_for(session: Session, project: Project, run: documents.Run) -> list[int]:
    prefix = f"{run.machine}\0{run.config}\0"
    digests = [
        sha256((prefix + result.series_key()).encode()).hexdigest() for result in run.results
    ]
    known = _known_series(session, project, digests)

    place = {"project_id": project.id, "machine": run.machine, "config": run.config}
    missing = []
    for index, (digest, result) in enumerate(zip(digests, run.results, strict=True)):
        if digest not in known:
            fields = result.model_dump(include=_FROM_RESULT)
            missing.append({**place, "digest": bytes.fromhex(digest), **fields})
        elif known[digest][1:] != (result.unit, result.better):
            _refuse_contradiction(index, result, *known[digest])
    if missing:
        session.connection().execute(insert(Series), missing)
        known = _known_series(session, project, digests)
    return [known[digest][0] for digest in digests]


def _known_series(
    session: Session, project: Project, digests: list[str]
) -> dict[str, tuple[int, str, str]]:
    """One string goes in and one row comes out, since the driver is slow with many of either."""
    listed = literal(r"{\\x" + r",\\x".join(digests) + "}", _Untyped())
    columns = (func.encode(Series.digest, "hex"), Series.id, Series.unit, Series.better)
    query = select(*map(func.array_agg, columns))
    query = query.where(Series.project_id == project.id, Series.digest == any_(listed))
    found, *facts = (column or [] for column in session.execute(query).one())
    return dict(zip(found, zip(*facts, strict=True), strict=True))


def _refuse_contradiction(
    index: int, result: documents.Result, series_id: int, unit: str, better: str
) -> None:
    for field, stored in (("unit", unit), ("better", better)):
        if (sent := getattr(result, field)) != stored:
            raise InvalidError(
                f"results[{index}].{field}",
                f"'{sent}' contradicts '{stored}', with which series {series_id} "
                f"({result.benchmark} {result.metric}) is stored",
            )
