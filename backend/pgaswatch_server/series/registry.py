"""Finds or creates the series of a run's results. Callers lock the project."""

import hashlib

from sqlalchemy import any_, insert, literal, select
from sqlalchemy.orm import Session
from sqlalchemy.types import UserDefinedType

from pgaswatch import documents
from pgaswatch_server.projects.models import Project
from pgaswatch_server.refusals import InvalidError
from pgaswatch_server.series.models import Series

_FROM_RESULT = {"benchmark", "variant", "params", "ranks", "nodes", "metric", "unit", "better"}


class _Untyped(UserDefinedType[str]):
    """PostgreSQL parses such a parameter once. A cast from text it would repeat for every row."""

    cache_ok = True


def series_ids_for(session: Session, project: Project, run: documents.Run) -> list[int]:
    prefix = f"{run.machine}\0{run.config}\0"
    digests = [hashlib.sha256((prefix + it.series_key()).encode()).digest() for it in run.results]
    columns = (Series.digest, Series.id, Series.unit, Series.better)
    # As one string, since the driver escapes an array's elements one by one.
    listed = literal("{" + ",".join(rf"\\x{digest.hex()}" for digest in digests) + "}", _Untyped())
    wanted = select(*columns).where(Series.project_id == project.id, Series.digest == any_(listed))
    known = {digest: rest for digest, *rest in session.connection().execute(wanted).all()}

    place = {"project_id": project.id, "machine": run.machine, "config": run.config}
    missing = []
    for index, (digest, result) in enumerate(zip(digests, run.results, strict=True)):
        if digest not in known:
            missing.append({**place, "digest": digest, **result.model_dump(include=_FROM_RESULT)})
        elif known[digest][1:] != [result.unit, result.better]:
            _refuse_contradiction(index, result, *known[digest])
    if missing:
        created = session.connection().execute(insert(Series).returning(*columns), missing)
        known.update((digest, rest) for digest, *rest in created)
    return [known[digest][0] for digest in digests]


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
