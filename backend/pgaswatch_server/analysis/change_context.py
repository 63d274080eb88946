"""Creates a change, and looks up what else differs between the launches before and after it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents import HOSTS_KEY
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.models.alerts import Change
from pgaswatch_server.models.runs import Result, Run
from pgaswatch_server.models.series import Series
from pgaswatch_server.series.histories import Launch
from pgaswatch_server.statistics.attribution import changed_facts, dominant_part, facts_about
from pgaswatch_server.statistics.grouping import Span


class ChangeContext:
    def __init__(self, session: Session, timeline: Timeline) -> None:
        self.timeline = timeline
        self._session = session
        self._environments: dict[int, dict[str, Any]] = {}
        self._hosts: dict[int, frozenset[str]] = {}

    def change(
        self,
        series: Series,
        likeliest: Span,
        possible: Span,
        returned: int | None,
        sides: tuple[Sequence[Launch], Sequence[Launch]],
    ) -> Change:
        """`sides` are launches from just before and just after it."""
        commit_ids = self.timeline.commit_ids
        before, after = ([self._environment(launch.run_id) for launch in side] for side in sides)
        return Change(
            series_id=series.id,
            branch=self.timeline.branch,
            good_commit_id=commit_ids[likeliest.good],
            bad_commit_id=commit_ids[likeliest.bad],
            surely_good_commit_id=commit_ids[possible.good],
            surely_bad_commit_id=commit_ids[possible.bad],
            returned_commit_id=None if returned is None else commit_ids[returned],
            control=any(launch.control for launch in sides[1]),
            environment_changes=facts_about(series.benchmark, changed_facts(before, after)),
        )

    def name_parts(self, change: Change, sides: tuple[Sequence[Launch], Sequence[Launch]]) -> None:
        before, after = (self.details(change.series_id, side) for side in sides)
        change.phase, change.level = (
            dominant_part(
                [details.get(parts, {}) for details in before],
                [details.get(parts, {}) for details in after],
                slower=change.kind == "regression",
            )
            for parts in ("phases", "levels")
        )

    def details(self, series_id: int, launches: Sequence[Launch]) -> list[dict[str, Any]]:
        run_ids = [launch.run_id for launch in launches]
        of_series = select(Result.details).where(Result.series_id == series_id)
        found = self._session.scalars(of_series.where(Result.run_id.in_(run_ids)))
        return [details for details in found if details]

    def hosts(self, launches: Sequence[Launch]) -> list[frozenset[str]]:
        """Empty for a launch whose run does not list them."""
        if unread := {launch.run_id for launch in launches} - self._hosts.keys():
            query = select(Run.id, Run.header["context"][HOSTS_KEY]).where(Run.id.in_(unread))
            for run_id, listed in self._session.execute(query):
                # A context may hold any JSON.
                names = listed if isinstance(listed, list) else []
                self._hosts[run_id] = frozenset(name for name in names if isinstance(name, str))
        return [self._hosts[launch.run_id] for launch in launches]

    def _environment(self, run_id: int) -> dict[str, Any]:
        if run_id not in self._environments:
            self._environments[run_id] = self._session.get_one(Run, run_id).header["environment"]
        return self._environments[run_id]
