"""Replaces the changes of one family of series with what its results show now."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.analysis.lapses import broken_claims, failures
from pgaswatch_server.analysis.timings import timing_changes
from pgaswatch_server.claims.service import claims_of
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.series.histories import Family, load_histories


def rebuild_changes(session: Session, project: Project, timeline: Timeline, family: Family) -> None:
    histories = load_histories(session, project, timeline, family)
    session.execute(delete(Change).where(Change.series_id.in_([it.series.id for it in histories])))
    heard = [history for history in histories if not history.series.muted]
    explainer = Explainer(session, timeline)
    pinned = timeline.position_of_hash.get(project.pinned_commit, 0)
    claims = [claim for claim in claims_of(session, project) if claim.benchmark == family.benchmark]
    session.add_all(
        [
            *timing_changes(heard, explainer, pinned, project.smallest_change),
            *failures(histories, explainer),
            *broken_claims(claims, heard, explainer),
        ]
    )
