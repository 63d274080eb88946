from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import MAX_RESULTS
from pgaswatch_server.alerts.service import views_of
from pgaswatch_server.detection.claims.service import Judge, all_claims_of
from pgaswatch_server.history.revisions import ancestor_ids
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.web.paging import PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.reports.comparisons.launches import Selection
from pgaswatch_server.reports.comparisons.schemas import StoredComparison
from pgaswatch_server.reports.comparisons.service import compare
from pgaswatch_server.reports.releases.schemas import (
    ClaimChange,
    Finding,
    Movement,
    Place,
    PlaceReport,
    Report,
)

_MOVEMENTS: tuple[Movement, ...] = get_args(Movement)
_EVERYTHING = PageRequest(limit=2 * MAX_RESULTS)

# By a series' id and the verdict that the alert would explain.
_AlertIds = Mapping[tuple[int, str], list[int]]


class Reporter:
    def __init__(self, session: Session, project: Project) -> None:
        self._session, self._project = session, project
        self._main, self._judge = load_timeline(session, project), Judge(session, project)

    def report(self, base: Commit, head: Commit) -> Report:
        measuring = select(Run.machine, Run.config).filter_by(project_id=self._project.id)
        places, unmeasured = [], []
        for row in sorted(self._session.execute(measuring.where(IS_NOT_RETRACTED).distinct())):
            place = Place(machine=row.machine, config=row.config)
            if report := self._report_on(place, base, head):
                places.append(report)
            else:
                unmeasured.append(place)
        named = (alert for place in places for found in place.findings for alert in found.alerts)
        alerts = select(Alert).where(Alert.id == any_of(named)).order_by(Alert.id)
        return Report(
            base=NamedCommitView.model_validate(base),
            head=NamedCommitView.model_validate(head),
            places=places,
            unmeasured=unmeasured,
            alerts=views_of(self._session, self._session.scalars(alerts).all()),
        )

    def _report_on(self, place: Place, base: Commit, head: Commit) -> PlaceReport | None:
        there = SeriesFilter(machine=place.machine, config=place.config)
        old, new = (Selection(end, there).nearest_measured(self._session) for end in (base, head))
        if old.commit is new.commit:
            return None
        compared = compare(self._session, old, new, _EVERYTHING)
        if not (compared.items or compared.unlike_machines):
            return None
        return PlaceReport(
            **place.model_dump(),
            **compared.model_dump(include={"base", "head", "verdicts", "not_compared"}),
            unlike_machines=compared.unlike_machines,
            findings=_findings(compared.items, self._alerts_between(old.commit, new.commit)),
            claims=self._claims(place, old.commit, new.commit),
        )

    def _alerts_between(self, base: Commit, head: Commit) -> _AlertIds:
        """Leaves out the changes that were reverted again before `head`."""
        old, new = (ancestor_ids(self._session, end, self._main) for end in (base, head))
        query = select(Change.series_id, Change.kind, Change.returned_commit_id, Alert.id)
        query = query.join_from(Change, Alert).where(Change.bad_commit_id == any_of(new - old))
        query = query.where(~Alert.suspected, Alert.state != "false_alarm")
        alerts = defaultdict(list)
        for series_id, kind, returned, alert_id in self._session.execute(query):
            if returned not in new:
                alerts[series_id, "broke" if kind == "failure" else kind].append(alert_id)
        return alerts

    def _claims(self, place: Place, base: Commit, head: Commit) -> list[ClaimChange]:
        changes = []
        for claim in all_claims_of(self._session, self._project):
            verdicts = self._judge.verdicts(
                claim, place.machine, place.config, (base.hash, head.hash)
            )
            at = {verdict.commit: verdict for verdict in verdicts}
            if base.hash in at or head.hash in at:
                changes.append(
                    ClaimChange(name=claim.name, base=at.get(base.hash), head=at.get(head.hash))
                )
        return changes


def _findings(largest_first: Sequence[StoredComparison], alerts: _AlertIds) -> list[Finding]:
    def cell_of(row: StoredComparison) -> tuple[str, int, int]:
        return row.series.benchmark, row.series.ranks, row.series.nodes

    compared = Counter(map(cell_of, largest_first))
    findings = []
    for verdict in _MOVEMENTS:
        cells = defaultdict(list)
        for row in largest_first:
            if row.verdict == verdict:
                cells[cell_of(row)].append(row)
        for cell, rows in sorted(cells.items()):
            behind = {alert for row in rows for alert in alerts.get((row.series_id, verdict), [])}
            findings.append(
                Finding(
                    verdict=verdict,
                    benchmark=cell[0],
                    ranks=cell[1],
                    nodes=cell[2],
                    series_count=len(rows),
                    compared_count=compared[cell],
                    median=rows[len(rows) // 2],
                    largest=rows[0],
                    alerts=sorted(behind),
                )
            )
    return findings
