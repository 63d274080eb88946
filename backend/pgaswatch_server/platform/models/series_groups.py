"""A series group is the series of one machine, config and benchmark. They are analysed together."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select, tuple_
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.series import Series


class SeriesGroup(NamedTuple):
    machine: str
    config: str
    benchmark: str


GROUP_COLUMNS = (Series.machine, Series.config, Series.benchmark)


def members_of(
    session: Session, project_id: int, groups: Collection[SeriesGroup]
) -> dict[SeriesGroup, list[Series]]:
    """In an order that does not depend on the order of uploads."""
    query = select(Series).where(Series.project_id == project_id)
    query = query.where(Series.benchmark.in_({group.benchmark for group in groups}))
    query = query.where(tuple_(*GROUP_COLUMNS[:2]).in_({group[:2] for group in groups}))
    members = defaultdict(list)
    for series in session.scalars(query.order_by(Series.digest)):
        members[SeriesGroup(series.machine, series.config, series.benchmark)].append(series)
    return {group: members[group] for group in groups}
