"""Recomputes the changes of whole series groups from their results."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import delete
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.noise import neighbour_deviation
from pgaswatch.statistics.history.steps import without
from pgaswatch_server.detection.batch_steps import COMMITS_FOR_BUILD_NOISE, BatchSteps
from pgaswatch_server.detection.branches import groups_measured_on
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.detection.claims.service import claims_of
from pgaswatch_server.detection.failure_periods import (
    WorkingLaunches,
    broken_claims,
    failure_changes,
)
from pgaswatch_server.detection.failures import Failures
from pgaswatch_server.detection.pools import add_shared_steps
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.detection.timings import timing_changes
from pgaswatch_server.detection.unstable_series import record_switches
from pgaswatch_server.history.timeline import Timeline, release_timelines
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import SeriesGroup, members_of
from pgaswatch_server.results.series.histories import History, Runs

_COMMITS_FOR_NOISE = 100


def rebuild_changes(
    session: Session, project: Project, timeline: Timeline, groups: Collection[SeriesGroup]
) -> None:
    members = members_of(session, project.id, groups)
    everyone = [series for group in members.values() for series in group]
    failures = Failures(session, project.id, "changes")
    found = _changes_on(session, project, timeline, members, failures)
    for branch in release_timelines(session, project, timeline):
        if measured := groups_measured_on(session, branch, groups):
            there = {group: members[group] for group in measured if group in members}
            found += _changes_on(session, project, branch, there, failures)
    # A series whose analysis failed keeps its changes, so that its alerts stay.
    analysed = {series.id for series in everyone} - {part.series_id for part in failures.recorded}
    found = [change for change in found if change.series_id in analysed]
    identity = (Change.series_id, Change.bad_commit_id, Change.kind, Change.shape)
    removal = delete(Change).where(Change.series_id.in_(analysed))
    alert_of = {
        row[:-1]: row[-1] for row in session.execute(removal.returning(*identity, Change.alert_id))
    }
    # Keeps each change on its alert until the changes are grouped again.
    for change in found:
        key = change.series_id, change.bad_commit_id, change.kind, change.shape
        change.alert_id = alert_of.get(key)
    session.add_all(found)


def _changes_on(
    session: Session,
    project: Project,
    timeline: Timeline,
    members: Mapping[SeriesGroup, Sequence[Series]],
    failures: Failures,
) -> list[Change]:
    """The changes at the branch's own commits."""
    runs = Runs(session, project.id, timeline)
    everyone = [series for group in members.values() for series in group]
    histories = {history.series: history for history in runs.histories(everyone)}
    context, claims = ChangeContext(session, timeline), claims_of(session, project)
    # With autoflush, each query for context would write the noise of a few series.
    with session.no_autoflush:
        return [
            change
            for group, series in members.items()
            for change in _changes_of(
                group,
                [histories[member] for member in series],
                [claim for claim in claims if claim.benchmark == group.benchmark],
                runs.comparisons_in_batches(group.machine),
                project,
                context,
                failures,
            )
            if timeline.position_of[change.bad_commit_id] >= timeline.shared
        ]


def _changes_of(
    group: SeriesGroup,
    histories: Sequence[History],
    claims: Sequence[Claim],
    comparisons: int,
    project: Project,
    context: ChangeContext,
    failures: Failures,
) -> list[Change]:
    unmuted = [history for history in histories if not history.series.muted]
    is_main = context.timeline.branch is None
    states: list[SeriesState] = []
    found: list[Change] = []
    working = WorkingLaunches(unmuted)
    for history in unmuted:
        with failures.isolating(history.series):
            found += failure_changes(history, working, context)
            if state := SeriesState.of(history, project.smallest_change):
                states.append(state)
            if is_main:
                record_switches(history.series, state)
    with failures.isolating(group):
        add_shared_steps([state for state in states if not state.is_short])
    batch_steps = BatchSteps(unmuted, comparisons)
    for state in states:
        with failures.isolating(state.series):
            batch_steps.examine(state)
    batch_steps.add_to_states()
    pinned = context.timeline.position_of_hash.get(project.pinned_commit, 0)
    for state in states:
        with failures.isolating(state.series):
            if is_main:
                state.series.noise = _noise_between_commits(state)
            found += timing_changes(state, context, pinned)
    for claim in claims:
        with failures.isolating(group):
            found += broken_claims([claim], unmuted, context)
    return found


def _noise_between_commits(state: SeriesState) -> float | None:
    """None for a few commits in one batch, whose differences may all be real changes."""
    batches = set(state.rows["batch"].tolist())
    if state.is_short or (
        len(state) < COMMITS_FOR_BUILD_NOISE and len(batches) == 1 and 0 not in batches
    ):
        return None
    medians = without(list(state.batch_steps.values()), state.launches.medians)
    return round(neighbour_deviation(medians[-_COMMITS_FOR_NOISE:]), 4)
