from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from pgaswatch.statistics.releases.document import title_of
from pgaswatch.statistics.releases.findings import Place, findings_at
from pgaswatch_server.alerts.grouping.findings import key_of
from pgaswatch_server.alerts.service import views_of
from pgaswatch_server.detection.claims.service import Judge, all_claims_of
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.reports.comparisons.ends import Ends
from pgaswatch_server.reports.comparisons.in_turns import EVERYTHING, compare_chosen, key_of_series
from pgaswatch_server.reports.releases.schemas import ClaimChange, PlaceReport, Report

_IS_BELIEVED = ~Alert.suspected & (Alert.state != "false_alarm")


# By a series' key and the verdict that the alert would explain.
_AlertIds = Mapping[tuple[str, str], list[int]]


class Reporter:
    def __init__(self, session: Session, project: Project, ends: Ends) -> None:
        self._session, self._project, self._ends = session, project, ends
        self._judge, self._all_claims = Judge(session, project), all_claims_of(session, project)
        # Most places compare the same two commits.
        self._is_between = cache(self._between)

    def report(self) -> Report:
        ends = self._ends
        base, head = ends.start, ends.head.commit
        measuring = select(Run.machine, Run.config).filter_by(project_id=self._project.id)
        rows = self._session.execute(measuring.where(IS_NOT_RETRACTED).distinct())
        launched = {(job.machine, job.config or "default") for job in ends.jobs}
        places, unmeasured = [], []
        for machine, config in sorted({*map(tuple, rows), *launched}) if base is not head else []:
            place = Place(machine=machine, config=config)
            if report := self._report_on(place):
                places.append(report)
            else:
                unmeasured.append(place)
        named = {alert for place in places for found in place.findings for alert in found.alerts}
        between = select(Change.alert_id).where(self._is_between(base, head)[0])
        alerts = select(Alert).where(_IS_BELIEVED, ~Alert.withdrawn, Alert.id.in_(between))
        ids = named | set(self._session.scalars(alerts.with_only_columns(Alert.id)))
        alerts = select(Alert).where(Alert.id == any_of(ids)).order_by(Alert.id)
        same = f"{ends.base.name} and {ends.head.name} are the same commit, so nothing differs."
        return Report(
            title=title_of(ends.base.name, ends.head.name),
            notes=[same] if base is head else ends.notes,
            base=NamedCommitView.model_validate(ends.base.commit),
            head=NamedCommitView.model_validate(head),
            places=places,
            unmeasured=unmeasured,
            alerts=views_of(self._session, self._session.scalars(alerts).all()),
        )

    def _report_on(self, place: Place) -> PlaceReport | None:
        ends = self._ends
        there = SeriesFilter(machine=place.machine, config=place.config)
        chosen = ends.on(there, there, nearest=True)
        old, new = chosen.base, chosen.head
        if old.commit is new.commit:
            return None
        stored = compare_chosen(self._session, chosen, EVERYTHING)
        if not (stored.items or stored.unlike_machines):
            return None
        unlike = stored.unlike_machines
        notes = [*chosen.notes, *(each.reason for each in unlike)]
        if chosen.in_turns:
            notes.append(f"{len(chosen.in_turns):,} were also launched in turns.")
        alerts = self._alerts_between(place, old.commit, new.commit)
        found = findings_at(
            place,
            stored.items,
            (ends.base.name, ends.head.name),
            stored.not_compared,
            notes,
            lambda row: alerts.get((key_of(row.series), row.verdict), []),
        )
        return PlaceReport(
            **dict(found),
            base=stored.base,
            head=stored.head,
            unlike_machines=unlike,
            claims=self._claims(place, old.commit, new.commit),
        )

    def _between(self, base: Commit, head: Commit) -> tuple[ColumnElement[bool], set[int]]:
        """Of a change. Also the ids of the head and its ancestors."""
        old, new = (set(self._ends.ancestry.ids(end)) for end in (base, head))
        return Change.bad_commit_id == any_of(new - old), new

    def _alerts_between(self, place: Place, base: Commit, head: Commit) -> _AlertIds:
        """Leaves out the changes that were reverted again before `head`."""
        is_between, ancestors = self._is_between(base, head)
        query = select(Series, Change.kind, Change.returned_commit_id, Alert.id)
        query = query.join_from(Change, Alert).join_from(Change, Series)
        query = query.where(is_between, _IS_BELIEVED)
        query = query.where(Series.machine == place.machine, Series.config == place.config)
        query = query.where(Series.project_id == self._project.id)
        alerts = defaultdict(list)
        for series, kind, returned, alert_id in self._session.execute(query):
            if returned not in ancestors:
                alerts[key_of_series(series), "broke" if kind == "failure" else kind].append(
                    alert_id
                )
        return alerts

    def _claims(self, place: Place, base: Commit, head: Commit) -> list[ClaimChange]:
        changes = []
        for claim in self._all_claims:
            verdicts = self._judge.verdicts(
                claim, place.machine, place.config, (base.hash, head.hash)
            )
            at = {verdict.commit: verdict for verdict in verdicts}
            if base.hash in at or head.hash in at:
                changes.append(
                    ClaimChange(name=claim.name, base=at.get(base.hash), head=at.get(head.hash))
                )
        return changes
