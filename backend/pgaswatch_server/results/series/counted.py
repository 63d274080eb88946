"""The launches behind every value that is shown: those with dedicated cores, or else all.

Verdicts, alerts and indexes take the same launches, and have no value where there are none.
"""

from typing import Any

from sqlalchemy import ColumnElement, func
from sqlalchemy.sql.elements import WithinGroup
from sqlalchemy.sql.functions import Function

from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, Result


def of_counted(aggregate: Function[Any] | WithinGroup[Any]) -> ColumnElement[Any]:
    return func.coalesce(aggregate.filter(HAD_DEDICATED_CORES), aggregate)


MEASUREMENT = (
    of_counted(func.percentile_cont(0.5).within_group(Result.value)).label("value"),
    of_counted(func.min(Result.value)).label("low"),
    of_counted(func.max(Result.value)).label("high"),
    func.count().filter(Result.disturbed).label("disturbed_launches"),
    func.count().label("launches"),
    of_counted(func.bool_or(Result.oversubscribed)).label("oversubscribed"),
)
"""The fields of a `Measurement`, for a group of results that are ok."""
