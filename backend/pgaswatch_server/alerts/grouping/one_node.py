"""Whether an alert is about several nodes only."""

import math
from statistics import median

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import LARGE_CHANGE, SLACK
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.runs.same_code import results_at


def is_one_node_unaffected(session: Session, candidate: AlertCandidate, timeline: Timeline) -> bool:
    """No change on one node is not enough: its batch may still be queued, or have been disturbed.

    So the headline's measurement must have timings there on both sides, which hardly differ.
    """
    if candidate.kind == "failure" or any(change.series.nodes == 1 for change in candidate.leading):
        return False
    headline = candidate.headline
    own = headline.series
    same = ("project_id", "machine", "config", "benchmark", "variant", "metric")
    query = select(Series).filter_by(nodes=1, **{name: getattr(own, name) for name in same})
    alike = [series for series in session.scalars(query) if series.params == own.params]
    if not alike:
        return False
    good, bad = candidate.possible.good, candidate.possible.bad
    sides = [
        or_(*(results_at(session, session.get_one(Commit, commit)) for commit in commits))
        for commits in (
            timeline.commit_ids[max(good - SLACK, 0) : good + 1],
            timeline.commit_ids[bad : bad + SLACK + 1],
        )
    ]
    # The series with the most ranks, since a single rank may not communicate at all.
    for series in sorted(alike, key=lambda series: series.ranks, reverse=True):
        timed = select(Result.value).join_from(Result, Series).where(Result.value > 0)
        timed = timed.where(Result.series_id == series.id, HAD_DEDICATED_CORES)
        before, after = (
            [math.log(value or 1) for value in session.scalars(timed.where(side))] for side in sides
        )
        if before and after:
            # A lucky launch or a slow period moves some of these, and a real change moves them all.
            moved = min(abs(pick(after) - pick(before)) for pick in (min, median, max))
            return moved < min(headline.size / 2, math.log1p(LARGE_CHANGE))
    return False
