"""Updates the stored alerts from the current changes, keeping their ids and triage."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.grouping.active_series import active_series_by_machine
from pgaswatch_server.alerts.grouping.arrangement import arrange
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate, candidates_of
from pgaswatch_server.alerts.grouping.findings import Reruns
from pgaswatch_server.alerts.grouping.matching import match_alerts, origin_of
from pgaswatch_server.alerts.grouping.recoveries import Recoveries
from pgaswatch_server.alerts.grouping.reruns import was_confirmed, with_reruns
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


def rebuild_alerts(
    session: Session, project: Project, main: Timeline, around: int | None = None
) -> None:
    """`around` limits the work to one alert and those that were merged or split with it."""
    with without_messages_about_old_changes(session, project):
        rebuilding = _Rebuilding(session, project, is_whole=around is None)
        changes_wanted: ColumnElement[bool] = true()
        stored = select(Alert).filter_by(project_id=project.id)
        if around is not None:
            related = rebuilding.related_to(around)
            changes_wanted = Change.alert_id.in_(related) | Change.control
            stored = stored.where(Alert.id.in_(related))
        changes = _changes_by_branch(session, project, changes_wanted)
        alerts = defaultdict(list)
        for alert in session.scalars(stored):
            alerts[alert.branch].append(alert)

        rebuilding.rebuild(main, changes[None], alerts.pop(None, []))
        for branch in release_timelines(session, project, main):
            own = without_inherited(changes[branch.branch], branch, changes[None], main)
            for change in set(changes[branch.branch]) - set(own):
                change.alert_id = None
            rebuilding.rebuild(branch, own, alerts.pop(branch.branch, []))
        # These are of branches that the project no longer names, or that main now contains.
        for alert in chain.from_iterable(alerts.values()):
            _withdraw(session, alert)


class _Rebuilding:
    def __init__(self, session: Session, project: Project, *, is_whole: bool) -> None:
        self._session, self._project, self._is_whole = session, project, is_whole
        self._active = active_series_by_machine(session, project.id)
        self._failures = Failures(session, project.id, "alerts")
        if is_whole:
            self._failures.clear_earlier()
        self._reruns = Reruns(session, project.id)
        self._recoveries = Recoveries(session, project.id)
        self._events = rearrangements(session, project.id)
        self._rearranged = {
            alert_id
            for event in self._events
            for alert_id in (event.alert_id, event.details["alert"])
        }
        joined = select(Series.id, Series.joined_to).filter_by(project_id=project.id)
        self._joined_to: dict[int, int] = {
            series_id: target
            for series_id, target in session.execute(joined.where(Series.joined_to.is_not(None)))
            if target
        }

    def related_to(self, alert_id: int) -> set[int]:
        pairs = [{event.alert_id, event.details["alert"]} for event in self._events]
        related = {alert_id}
        while new := {other for pair in pairs if pair & related for other in pair} - related:
            related |= new
        return related

    def rebuild(
        self, timeline: Timeline, changes: Sequence[Change], stored: Sequence[Alert]
    ) -> None:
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
        if self._is_whole:
            work += [
                (Alert(project_id=self._project.id, branch=timeline.branch), [candidate])
                for index, candidate in enumerate(candidates)
                if index not in matched
            ]
        alert_of: dict[Change, int | None] = {}
        # Of a part, the controls of other alerts were read only to find the causes.
        others = {change.alert_id for change in changes} - {alert.id for alert in stored}
        kept = set() if self._is_whole else others
        for alert, own in work:
            if alert.id in found:
                is_rearranged = alert.id in self._rearranged
                alert.origin = origin_of(found[alert.id], commits) if is_rearranged else None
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
        for machine, own in by_machine.items():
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


def _changes_by_branch(
    session: Session, project: Project, wanted: ColumnElement[bool]
) -> dict[str | None, list[Change]]:
    """In an order that does not depend on the order of uploads."""
    changes = defaultdict(list)
    query = select(Change).join(Series).where(Series.project_id == project.id, wanted)
    for change in session.scalars(query.order_by(Series.digest, Change.id)):
        changes[change.branch].append(change)
    return changes


def _commits_at_the_ends(
    session: Session, timeline: Timeline, candidates: Sequence[AlertCandidate]
) -> dict[int, Commit]:
    """By position."""
    spans = [candidate.possible for candidate in candidates]
    ids = {timeline.commit_ids[end] for span in spans for end in (span.good, span.bad)}
    commits = session.scalars(select(Commit).where(Commit.id == any_of(ids)))
    return {timeline.position_of[commit.id]: commit for commit in commits}
