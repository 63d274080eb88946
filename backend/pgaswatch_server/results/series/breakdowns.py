"""Where one commit's time went."""

from collections import defaultdict
from statistics import median
from typing import Any

from sqlalchemy import Row, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.results.runs.same_code import results_at
from pgaswatch_server.results.series.counted import MEASUREMENT, of_counted
from pgaswatch_server.results.series.layers import gasnet_variant_under
from pgaswatch_server.results.series.schemas import Breakdown, Measurement


def breakdowns(
    session: Session, commit: Commit, wanted: SeriesFilter, paging: PageRequest
) -> Page[Breakdown]:
    query = (
        select(Series, of_counted(func.json_agg(Result.details)).label("details"), *MEASUREMENT)
        .add_columns(func.bool_or(Result.control).label("control"))
        .join_from(Series, Result)
        .where(results_at(session, commit), Result.status == "ok", *wanted.conditions())
        .group_by(Series.id)
    )
    return paging.fetch(session, query, Series.id, _breakdown)


def _breakdown(row: Row[Any]) -> Breakdown:
    launches = [details or {} for details in row.details]
    return Breakdown(
        **{field: getattr(row, field) for field in Measurement.model_fields},
        series=row.Series,
        control=row.control,
        phases=_medians(launches, "phases"),
        levels=_medians(launches, "levels"),
        message_sizes=launches[-1].get("message_sizes", {}),
        gasnet_variant=gasnet_variant_under(row.Series),
    )


def _medians(launches: list[dict[str, Any]], kind: str) -> dict[str, float]:
    parts: defaultdict[str, list[float]] = defaultdict(list)
    for launch in launches:
        for name, samples in launch.get(kind, {}).items():
            parts[name] += [median(samples)] if samples else []
    return {name: median(values) for name, values in parts.items() if values}
