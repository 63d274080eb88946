"""Creates a change, and looks up what else differs between the launches before and after it."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import HOSTS_KEY
from pgaswatch.statistics.history.attribution import changed_facts, dominant_part, facts_about
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.detection.code import CodeHistories
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.histories import Launch

Sides = tuple[Sequence[Launch], Sequence[Launch]]
_NEARBY = 20


class ChangeContext:
    def __init__(self, session: Session, timeline: Timeline) -> None:
        self.timeline = timeline
        self.code = CodeHistories(session, timeline)
        self._session = session
        # Most runs have the same environment, so each distinct text is parsed once.
        self._environments: list[dict[str, Any]] = []
        self._number_of_text: dict[str, int] = {}
        self._number_of_run: dict[int, int] = {}
        self._hosts: dict[int, frozenset[str]] = {}
        self._changed: dict[tuple[tuple[int, ...], ...], dict[str, list[Any]]] = {}

    def change(
        self,
        series: Series,
        likeliest: Span,
        possible: Span,
        returned: int | None,
        sides: Sides,
    ) -> Change:
        """`sides` are launches from just before and just after it."""
        change = Change(
            series_id=series.id,
            branch=self.timeline.branch,
            returned_commit_id=None if returned is None else self.timeline.commit_ids[returned],
            control=any(launch.control for launch in sides[1]),
            environment_changes=facts_about(series.benchmark, self._changed_facts(sides)),
        )
        code = self.code.of(series)
        possible = code.narrowed(possible)
        self.place(change, code.narrowed(likeliest) & possible or possible, possible)
        return change

    def place(self, change: Change, likeliest: Span, possible: Span) -> None:
        ids = self.timeline.commit_ids
        change.good_commit_id, change.bad_commit_id = ids[likeliest.good], ids[likeliest.bad]
        change.surely_good_commit_id = ids[possible.good]
        change.surely_bad_commit_id = ids[possible.bad]

    def possible(self, change: Change) -> Span:
        return self.timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)

    def name_parts(self, change: Change, sides: Sides) -> None:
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
        if not (run_ids := [launch.run_id for launch in launches if launch.has_details]):
            return []
        of_series = select(Result.details).where(Result.series_id == series_id)
        found = self._session.scalars(of_series.where(Result.run_id.in_(run_ids)))
        return [details for details in found if details]

    def samples(self, series_id: int, launches: Sequence[Launch]) -> list[list[float]]:
        """In the order of the launches."""
        query = select(Result.run_id, Result.samples).where(Result.series_id == series_id)
        query = query.where(Result.run_id == any_of(launch.run_id for launch in launches))
        of_run = dict(self._session.execute(query).all())
        return [of_run[launch.run_id] for launch in launches]

    def hosts(self, launches: Sequence[Launch]) -> list[frozenset[str]]:
        """Empty for a launch whose run does not list them."""
        self._read_headers(launches)
        return [self._hosts[launch.run_id] for launch in launches]

    def _changed_facts(self, sides: Sides) -> dict[str, list[Any]]:
        self._read_headers([*sides[0], *sides[1]])
        numbers = tuple(
            tuple(dict.fromkeys(self._number_of_run[launch.run_id] for launch in side))
            for side in sides
        )
        if numbers not in self._changed:
            before, after = ([self._environments[number] for number in side] for side in numbers)
            self._changed[numbers] = changed_facts(before, after)
        return self._changed[numbers]

    def _read_headers(self, launches: Sequence[Launch]) -> None:
        if not (
            unread := {launch.run_id for launch in launches if launch.run_id not in self._hosts}
        ):
            return
        # Runs of neighbouring commits mostly have neighbouring ids, and are soon wanted too.
        nearby = {run_id + step for run_id in unread for step in range(-_NEARBY, _NEARBY + 1)}
        as_text = cast(Run.header["environment"], Text)
        query = select(Run.id, as_text, Run.header[("context", HOSTS_KEY)])
        for run_id, environment, listed in self._session.execute(
            query.where(Run.id == any_of(nearby - self._hosts.keys()))
        ):
            # A context may hold any JSON.
            names = listed if isinstance(listed, list) else []
            self._hosts[run_id] = frozenset(name for name in names if isinstance(name, str))
            if environment not in self._number_of_text:
                self._number_of_text[environment] = len(self._environments)
                self._environments.append(json.loads(environment))
            self._number_of_run[run_id] = self._number_of_text[environment]
