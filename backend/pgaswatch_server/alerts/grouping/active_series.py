"""Active series: those that have a timing and are not muted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, Result
from pgaswatch_server.platform.models.series import Series

IS_TIMING = (Result.status == "ok") & HAD_DEDICATED_CORES
_MEASUREMENT = (Series.config, Series.benchmark, Series.variant, Series.metric)


@dataclass
class ActiveSeries:
    """The active series of one machine."""

    count: int = 0
    ranks_of: dict[tuple[str, ...], Sequence[int]] = field(default_factory=dict)
    nodes_of: dict[tuple[str, ...], Sequence[int]] = field(default_factory=dict)

    def ranks_like(self, series: Iterable[Series]) -> set[int]:
        """Every rank count at which these series' measurements exist."""
        return _counts_like(series, self.ranks_of)

    def nodes_like(self, series: Iterable[Series]) -> set[int]:
        return _counts_like(series, self.nodes_of)


def _counts_like(
    series: Iterable[Series], counts_of: dict[tuple[str, ...], Sequence[int]]
) -> set[int]:
    measurements = {
        tuple(getattr(member, column.key) for column in _MEASUREMENT) for member in series
    }
    return {count for measurement in measurements for count in counts_of.get(measurement, [])}


def active_series_by_machine(
    session: Session, project_id: int, machines: Collection[str]
) -> defaultdict[str, ActiveSeries]:
    # Unlike EXISTS, the planner cannot make this a scan of every result.
    timings = select(Result.run_id).where(Result.series_id == Series.id, IS_TIMING)
    is_timed = timings.order_by(Result.run_id).limit(1).scalar_subquery().is_not(None)
    counts = func.array_agg(Series.ranks), func.array_agg(Series.nodes)
    query = select(*counts, Series.machine, *_MEASUREMENT)
    query = query.where(Series.project_id == project_id, ~Series.muted, is_timed)
    query = query.where(Series.machine.in_(machines))
    active: defaultdict[str, ActiveSeries] = defaultdict(ActiveSeries)
    for ranks, nodes, machine, *measurement in session.execute(
        query.group_by(Series.machine, *_MEASUREMENT)
    ):
        active[machine].count += len(ranks)
        active[machine].ranks_of[tuple(measurement)] = ranks
        active[machine].nodes_of[tuple(measurement)] = nodes
    return active
