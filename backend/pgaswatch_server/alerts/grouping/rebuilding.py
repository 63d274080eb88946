"""Updates the stored alerts from the current changes, keeping their ids and triage."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.grouping.active_series import active_series_by_machine
from pgaswatch_server.alerts.grouping.arrangement import arrange
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate, candidates_of
from pgaswatch_server.alerts.grouping.matching import match_alerts, origin_of
from pgaswatch_server.alerts.grouping.recoveries import Recoveries
from pgaswatch_server.alerts.grouping.reruns import reruns_near, was_confirmed, with_reruns
from pgaswatch_server.alerts.grouping.scope import scope_of
from pgaswatch_server.alerts.grouping.upgrades import without_messages_about_old_changes
from pgaswatch_server.alerts.grouping.writing import write_alert
from pgaswatch_server.alerts.journal import follow_fix, rearrangements
from pgaswatch_server.detection.branches import without_inherited
from pgaswatch_server.detection.failures import Failures
from pgaswatch_server.history.timeline import Timeline, release_timelines
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.stale_ranges import EVERYTHING, Stale


def rebuild_alerts(
    session: Session, project: Project, main: Timeline, stale: Collection[Stale]
) -> None:
    """Reads and writes only the alerts that the stale ranges bear on."""
    failures = Failures(session, project.id, "alerts")
    if failures.clear_earlier():
        stale = [EVERYTHING]
    with without_messages_about_old_changes(session, project):
        events = rearrangements(session, project.id)
        of_project = select(Alert).filter_by(project_id=project.id)
        branches = release_timelines(session, project, main)
        for timeline in (main, *branches):
            scope = scope_of(session, project.id, timeline, stale, events)
            changes = _changes_on(session, project, timeline, scope.changes)
            stored = of_project.filter_by(branch=timeline.branch).where(scope.alerts)
            alerts = session.scalars(stored.order_by(Alert.id)).all()
            if changes or alerts:
                own = without_inherited(session, changes, timeline, main)
                for change in set(changes) - set(own):
                    change.alert_id = None
                _Rebuilding(session, project, timeline, events, failures, changes, alerts).run(own)
        # These are of branches that the project no longer names, or that main now contains.
        is_left = Alert.branch.is_not(None) & Alert.branch.not_in(each.branch for each in branches)
        for alert in session.scalars(of_project.where(is_left, ~Alert.withdrawn)).all():
            _withdraw(session, alert)


class _Rebuilding:
    """Of some changes and alerts of one branch."""

    def __init__(
        self,
        session: Session,
        project: Project,
        timeline: Timeline,
        events: Sequence[AlertEvent],
        failures: Failures,
        changes: Sequence[Change],
        stored: Sequence[Alert],
    ) -> None:
        self._session, self._project, self._timeline = session, project, timeline
        self._events, self._failures, self._stored = events, failures, stored
        machines = {change.series.machine for change in changes}
        self._active = active_series_by_machine(session, project.id, machines)
        self._reruns = reruns_near(session, project.id, timeline, changes, stored)
        self._recoveries = Recoveries(changes)
        self._rearranged = {
            alert_id for event in events for alert_id in (event.alert_id, event.details["alert"])
        }
        joined = select(Series.id, Series.joined_to).filter_by(project_id=project.id)
        self._joined_to: dict[int, int] = {
            series_id: target
            for series_id, target in session.execute(joined.where(Series.joined_to.is_not(None)))
            if target
        }

    def run(self, changes: Sequence[Change]) -> None:
        timeline, stored = self._timeline, self._stored
        candidates = self._candidates(changes, timeline)
        # On these machines, an alert may lack its candidate only because of the failure.
        partly_grouped = {failure.machine for failure in self._failures.recorded}
        # While this holds them, the session finds them without a query each.
        commits = _commits_at_the_ends(self._session, timeline, candidates)
        subjects = [commits[candidate.possible.bad].subject for candidate in candidates]
        matched = match_alerts(candidates, subjects, stored, timeline)
        found = {alert_id: candidates[index] for index, alert_id in matched.items()}
        parts = arrange(found, self._events, self._joined_to, timeline)

        work = [(alert, parts.get(alert.id, [])) for alert in stored]
        work += [
            (Alert(project_id=self._project.id, branch=timeline.branch), [candidate])
            for index, candidate in enumerate(candidates)
            if index not in matched
        ]
        alert_of: dict[Change, int | None] = {}
        kept = set()
        for alert, own in work:
            if alert.id in found:
                is_rearranged = alert.id in self._rearranged
                span = found[alert.id].possible
                ends = commits[span.good], commits[span.bad]
                alert.origin = origin_of(found[alert.id], *ends) if is_rearranged else None
            elif own and alert.id and not (alert.origin or alert.is_split_off):
                # Otherwise it would be matched by what was merged into it.
                alert.origin = origin_of(alert, alert.good, alert.bad)
            if own:
                self._write(alert, own, timeline)
                alert_of |= {change: alert.id for part in own for change in part.changes}
            elif alert.machine in partly_grouped:
                kept.add(alert.id)
            else:
                _withdraw(self._session, alert)
        # Assigned once, so that only the changes that move to another alert are written.
        for change in changes:
            change.alert_id = alert_of.get(
                change, change.alert_id if change.alert_id in kept else None
            )

    def _candidates(self, changes: Sequence[Change], timeline: Timeline) -> list[AlertCandidate]:
        by_machine = defaultdict(list)
        for change in changes:
            by_machine[change.series.machine].append(change)
        candidates, is_confirmed = [], partial(was_confirmed, self._reruns, timeline)
        for machine, own in sorted(by_machine.items()):
            with self._failures.isolating(machine):
                count, threshold = self._active[machine].count, self._project.smallest_change
                candidates += candidates_of(
                    machine, own, count, threshold, timeline, self._failures, is_confirmed
                )
        candidates = self._recoveries.folded_in(candidates, timeline)
        return sorted(candidates, key=lambda candidate: candidate.likeliest)

    def _write(self, alert: Alert, parts: Sequence[AlertCandidate], timeline: Timeline) -> None:
        with self._failures.isolating(parts[0].changes[0].series):
            alone = None if alert.id in self._rearranged else alert.id
            parts = [with_reruns(part, self._reruns, alone, timeline) for part in parts]
            for part in parts:
                part.seems_undone_at = self._recoveries.seen_at(part, timeline)
            write_alert(self._session, alert, parts, self._active[parts[0].machine], timeline)


def _withdraw(session: Session, alert: Alert) -> None:
    alert.withdrawn = True
    follow_fix(session, alert, None)


def _changes_on(
    session: Session, project: Project, timeline: Timeline, wanted: ColumnElement[bool]
) -> Sequence[Change]:
    """In an order that does not depend on the order of uploads."""
    query = select(Change).filter_by(branch=timeline.branch).join(Series)
    query = query.where(Series.project_id == project.id, wanted)
    return session.scalars(query.order_by(Series.digest, Change.claim, Change.id)).all()


def _commits_at_the_ends(
    session: Session, timeline: Timeline, candidates: Sequence[AlertCandidate]
) -> dict[int, Commit]:
    """By position."""
    spans = [candidate.possible for candidate in candidates]
    ids = {timeline.commit_ids[end] for span in spans for end in (span.good, span.bad)}
    commits = session.scalars(select(Commit).where(Commit.id == any_of(ids)))
    return {timeline.position_of[commit.id]: commit for commit in commits}
