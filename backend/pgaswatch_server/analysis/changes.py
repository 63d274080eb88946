"""Replaces the changes of whole families of series with what their results show now."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.batch_steps import COMMITS_FOR_BUILD_NOISE, BatchSteps
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.analysis.failures import Failures
from pgaswatch_server.analysis.lapses import broken_claims, failure_changes
from pgaswatch_server.analysis.pools import add_shared_steps
from pgaswatch_server.analysis.timings import timing_changes
from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.claims.schemas import Claim
from pgaswatch_server.claims.service import claims_of
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.series.families import Family, members_of
from pgaswatch_server.series.histories import History, Runs
from pgaswatch_server.statistics.noise import neighbour_deviation
from pgaswatch_server.statistics.steps import without

_COMMITS_FOR_NOISE = 100


def rebuild_changes(
    session: Session, project: Project, timeline: Timeline, families: Collection[Family]
) -> None:
    members = members_of(session, project.id, families)
    everyone = [series for family in members.values() for series in family]
    runs = Runs(session, project.id, timeline)
    histories = {history.series: history for history in runs.histories(everyone)}
    explainer, claims = Explainer(session, timeline), claims_of(session, project)
    failures = Failures(session, project.id, "changes")
    # Without autoflush, since the explainer's queries would each write a few series' noise.
    with session.no_autoflush:
        found = [
            change
            for family, series in members.items()
            for change in _changes_of(
                family,
                [histories[it] for it in series],
                [claim for claim in claims if claim.benchmark == family.benchmark],
                runs.comparisons_in_batches(family.machine),
                project,
                explainer,
                failures,
            )
        ]
    # A series whose analysis failed keeps its changes, so that its alerts stay.
    analysed = {series.id for series in everyone} - {part.series_id for part in failures.recorded}
    found = [change for change in found if change.series_id in analysed]
    identity = (Change.series_id, Change.bad_commit_id, Change.kind, Change.shape)
    removal = delete(Change).where(Change.series_id.in_(analysed))
    alert_of = {
        row[:-1]: row[-1] for row in session.execute(removal.returning(*identity, Change.alert_id))
    }
    # So that an alert keeps its evidence until the changes are grouped again.
    for it in found:
        it.alert_id = alert_of.get((it.series_id, it.bad_commit_id, it.kind, it.shape))
    session.add_all(found)


def _changes_of(
    family: Family,
    histories: Sequence[History],
    claims: Sequence[Claim],
    comparisons: int,
    project: Project,
    explainer: Explainer,
    failures: Failures,
) -> list[Change]:
    heard = [history for history in histories if not history.series.muted]
    tracks: list[Track] = []
    found: list[Change] = []
    for history in heard:
        with failures.isolating(history.series):
            found += failure_changes(history, histories, explainer)
            if track := Track.of(history, project.smallest_change):
                tracks.append(track)
    with failures.isolating(family):
        add_shared_steps([track for track in tracks if not track.is_short])
    batch_steps = BatchSteps(heard, comparisons)
    for track in tracks:
        with failures.isolating(track.series):
            batch_steps.examine(track)
    batch_steps.add_to_tracks()
    pinned = explainer.timeline.position_of_hash.get(project.pinned_commit, 0)
    for track in tracks:
        with failures.isolating(track.series):
            track.series.noise = _noise_between_commits(track)
            found += timing_changes(track, explainer, pinned)
    for claim in claims:
        with failures.isolating(family):
            found += broken_claims([claim], heard, explainer)
    return found


def _noise_between_commits(track: Track) -> float | None:
    """None where the launches say more: a few releases can all differ, and that is no noise."""
    batches = set(track.rows["batch"].tolist())
    if track.is_short or (
        len(track) < COMMITS_FOR_BUILD_NOISE and len(batches) == 1 and 0 not in batches
    ):
        return None
    medians = without(list(track.batch_steps.values()), track.launches.medians)
    return round(neighbour_deviation(medians[-_COMMITS_FOR_NOISE:]), 4)
