"""Recomputes the changes of whole series groups from their results."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import HINDSIGHT, NEIGHBOURS
from pgaswatch.statistics.history.steps import offsets
from pgaswatch.statistics.model.noise import neighbour_deviation
from pgaswatch_server.detection.batch_steps import add_batch_steps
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
from pgaswatch_server.detection.layout import allow_for_layout
from pgaswatch_server.detection.pools import add_shared_steps
from pgaswatch_server.detection.replacing import replace_changes
from pgaswatch_server.detection.timings import gradual_changes, sudden_changes
from pgaswatch_server.detection.tracks import Track, tracks_of
from pgaswatch_server.detection.unstable_series import record_flips
from pgaswatch_server.history.timeline import Timeline, release_timelines
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import SeriesGroup, members_of
from pgaswatch_server.results.series.histories import History, Runs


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
    replace_changes(session, project.id, analysed, found)


def _changes_on(
    session: Session,
    project: Project,
    timeline: Timeline,
    members: Mapping[SeriesGroup, Sequence[Series]],
    failures: Failures,
) -> list[Change]:
    """The changes at the branch's own commits."""
    runs = Runs(session, project.id, timeline, {group[:2] for group in members})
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
    project: Project,
    context: ChangeContext,
    failures: Failures,
) -> list[Change]:
    unmuted = [history for history in histories if not history.series.muted]
    found: list[Change] = []
    tracks: dict[Series, list[Track]] = {}
    working = WorkingLaunches(unmuted)
    for history in unmuted:
        with failures.isolating(history.series):
            found += failure_changes(history, working, context)
            tracks[history.series] = tracks_of(history, project.smallest_change)
    every_track = [track for own in tracks.values() for track in own]
    by_kind = defaultdict(list)
    for track in (track for track in every_track if not track.is_short):
        by_kind[track.node_kind(0) if len(tracks[track.series]) > 1 else ""].append(track)
    with failures.isolating(group):
        for alike in by_kind.values():
            add_shared_steps(alike)
    pinned = context.timeline.position_of_hash.get(project.pinned_commit, 0)
    for series, own in tracks.items():
        with failures.isolating(series):
            for track in own:
                add_batch_steps(track)
            if own:
                found += sudden_changes(own, context) + gradual_changes(own, context, pinned)
            if context.timeline.branch is None:
                _record_noise(series, own)
    with failures.isolating(group):
        allow_for_layout(found, every_track, context)
    for claim in claims:
        with failures.isolating(group):
            found += broken_claims([claim], unmuted, context)
    return found


def _record_noise(series: Series, tracks: Sequence[Track]) -> None:
    """On the kind of node that it has lately run on most."""
    recent = max((int(track.positions[-1]) for track in tracks), default=0) - 2 * HINDSIGHT
    track = max(tracks, key=lambda track: (track.positions > recent).sum(), default=None)
    record_flips(series, track)
    series.noise = _noise_between_commits(track) if track else None


def _noise_between_commits(track: Track) -> float | None:
    """None for a few commits in one batch, whose differences may all be real changes."""
    batches = set(track.rows["batch"].tolist())
    if track.is_short or (len(track) <= NEIGHBOURS and len(batches) == 1 and 0 not in batches):
        return None
    medians = track.launches.medians - offsets(track.batch_steps.values(), len(track))
    return round(neighbour_deviation(medians[-2 * HINDSIGHT :]), 4)
