"""Where in a history a benchmark's code changed. No other commit can have moved it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.runs import HAS_CODE, IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series


@dataclass(frozen=True)
class CodeHistory:
    digests: Mapping[int, set[str]]
    """By position. A commit has several if it was built again with another suite or library."""

    def is_same(self, span: Span) -> bool:
        """At its two ends."""
        return self._are_alike(span.good, span.bad)

    def narrowed(self, span: Span) -> Span:
        """Without the commits that have the code of its first, or that follow its last change."""
        if self.is_same(span):
            return span
        inside = range(span.good + 1, span.bad) if self.digests else ()
        good = max((at for at in inside if self._are_alike(at, span.good)), default=span.good)
        later = (at for at in inside if at > good and self._are_alike(at, span.bad))
        return Span(good, min(later, default=span.bad))

    def _are_alike(self, one: int, other: int) -> bool:
        return not self.digests.get(one, set()).isdisjoint(self.digests.get(other, ()))


class CodeHistories:
    def __init__(self, session: Session, timeline: Timeline) -> None:
        self._session, self._timeline = session, timeline
        self._places: dict[tuple[str, str], dict[str, dict[int, set[str]]]] = {}

    def of(self, series: Series) -> CodeHistory:
        place = series.machine, series.config
        if place not in self._places:
            found = self._places[place] = {}
            query = select(Run.commit_id, Run.code).distinct().where(IS_NOT_RETRACTED, HAS_CODE)
            query = query.filter_by(project_id=series.project_id, machine=place[0], config=place[1])
            for commit_id, code in self._session.execute(query):
                if (position := self._timeline.position_of.get(commit_id)) is not None:
                    for benchmark, digest in code.items():
                        found.setdefault(benchmark, {}).setdefault(position, set()).add(digest)
        return CodeHistory(self._places[place].get(series.benchmark, {}))
