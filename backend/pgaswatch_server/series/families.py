"""The series of one benchmark, machine and config are pooled and compared, so they go together."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select, tuple_
from sqlalchemy.orm import Session

from pgaswatch_server.series.models import Series


class Family(NamedTuple):
    machine: str
    config: str
    benchmark: str


FAMILY_COLUMNS = (Series.machine, Series.config, Series.benchmark)


def members_of(
    session: Session, project_id: int, families: Collection[Family]
) -> dict[Family, list[Series]]:
    """In an order that does not depend on the order of uploads."""
    query = select(Series).where(Series.project_id == project_id)
    query = query.where(Series.benchmark.in_({family.benchmark for family in families}))
    query = query.where(tuple_(*FAMILY_COLUMNS[:2]).in_({family[:2] for family in families}))
    members = defaultdict(list)
    for series in session.scalars(query.order_by(Series.digest)):
        members[Family(series.machine, series.config, series.benchmark)].append(series)
    return {family: members[family] for family in families}
