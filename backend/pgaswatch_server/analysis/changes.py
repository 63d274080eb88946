"""Replaces the changes of whole families of series with what their results show now."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import delete
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.analysis.lapses import broken_claims, failures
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

_COMMITS_FOR_NOISE = 100


def rebuild_changes(
    session: Session, project: Project, timeline: Timeline, families: Collection[Family]
) -> None:
    members = members_of(session, project.id, families)
    everyone = [series for family in members.values() for series in family]
    histories = {it.series: it for it in Runs(session, project.id, timeline).histories(everyone)}
    explainer, claims = Explainer(session, timeline), claims_of(session, project)
    # Without autoflush, since the explainer's queries would each write a few series' noise.
    with session.no_autoflush:
        found = [
            change
            for family, series in members.items()
            for change in _changes_of(
                [histories[it] for it in series],
                [claim for claim in claims if claim.benchmark == family.benchmark],
                project,
                explainer,
            )
        ]
    identity = (Change.series_id, Change.bad_commit_id, Change.kind, Change.shape)
    removal = delete(Change).where(Change.series_id.in_([series.id for series in everyone]))
    alert_of = {
        row[:-1]: row[-1] for row in session.execute(removal.returning(*identity, Change.alert_id))
    }
    # So that an alert keeps its evidence until the changes are grouped again.
    for it in found:
        it.alert_id = alert_of.get((it.series_id, it.bad_commit_id, it.kind, it.shape))
    session.add_all(found)


def _changes_of(
    family: Sequence[History], claims: Sequence[Claim], project: Project, explainer: Explainer
) -> Iterator[Change]:
    heard = [history for history in family if not history.series.muted]
    tracks = [track for it in heard if (track := Track.of(it, project.smallest_change))]
    add_shared_steps(tracks)
    pinned = explainer.timeline.position_of_hash.get(project.pinned_commit, 0)
    for track in tracks:
        track.series.noise = round(
            neighbour_deviation(track.launches.medians[-_COMMITS_FOR_NOISE:]), 4
        )
        yield from timing_changes(track, explainer, pinned)
    yield from failures(family, explainer)
    yield from broken_claims(claims, heard, explainer)
