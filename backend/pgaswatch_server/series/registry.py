"""Finds or creates the series of a run's results. Callers lock the project."""

import hashlib
from typing import Any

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
    digests = [
        hashlib.sha256(f"{run.machine}\0{run.config}\0{result.series_key()}".encode()).digest()
        for result in run.results
    ]
    columns = (Series.digest, Series.id, Series.unit, Series.better)
    # As one string, since the driver escapes an array's elements one by one.
    listed = literal("{" + ",".join(rf"\\x{digest.hex()}" for digest in digests) + "}", _Untyped())
    found = session.execute(
        select(*columns).where(
            Series.project_id == project.id,
            Series.digest == any_(listed),
        )
    )
    known = {row[0]: row for row in found.all()}

    place = {"project_id": project.id, "machine": run.machine, "config": run.config}
    missing = []
    for index, (digest, result) in enumerate(zip(digests, run.results, strict=True)):
        if digest not in known:
            missing.append({**place, "digest": digest, **result.model_dump(include=_FROM_RESULT)})
        elif known[digest][2:] != (result.unit, result.better):
            _check_agreement(index, result, known[digest]._asdict())
    if missing:
        created = session.connection().execute(insert(Series).returning(*columns), missing)
        known.update((row.digest, row) for row in created)
    return [known[digest][1] for digest in digests]


def _check_agreement(index: int, result: documents.Result, series: dict[str, Any]) -> None:
    for field in ("unit", "better"):
        sent, stored = getattr(result, field), series[field]
        if sent != stored:
            raise InvalidError(
                f"results[{index}].{field}",
                f"'{sent}' contradicts '{stored}', with which series {series['id']} "
                f"({result.benchmark} {result.metric}) is stored",
            )
