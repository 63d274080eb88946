"""The series in which a change could be seen: those that have a timing and are not muted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.runs.models import HAD_ITS_CORES, Result
from pgaswatch_server.series.models import Series

_MEASUREMENT = (Series.config, Series.benchmark, Series.variant, Series.metric)


@dataclass
class Watched:
    """On one machine."""

    count: int = 0
    ranks_of: dict[tuple[str, ...], Sequence[int]] = field(default_factory=dict)

    def ranks_like(self, series: Iterable[Series]) -> set[int]:
        """Every rank count at which the same is measured."""
        measurements = {tuple(getattr(it, column.key) for column in _MEASUREMENT) for it in series}
        return {ranks for it in measurements for ranks in self.ranks_of.get(it, [])}


def watched_by_machine(session: Session, project_id: int) -> defaultdict[str, Watched]:
    is_timed = exists().where(Result.series_id == Series.id, Result.status == "ok", HAD_ITS_CORES)
    query = select(func.array_agg(Series.ranks), Series.machine, *_MEASUREMENT)
    query = query.where(Series.project_id == project_id, ~Series.muted, is_timed)
    watched: defaultdict[str, Watched] = defaultdict(Watched)
    for ranks, machine, *measurement in session.execute(
        query.group_by(Series.machine, *_MEASUREMENT)
    ):
        watched[machine].count += len(ranks)
        watched[machine].ranks_of[tuple(measurement)] = ranks
    return watched
