"""Which machines kept their values across an alert's commits. Having no alert does not show it."""

import math
from collections import defaultdict
from collections.abc import Collection

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import CONFIDENCE, NOTABLE_CHANGE, SHORTEST_LEVEL
from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC
from pgaswatch.statistics.experiments.samples_by_series import SMALLEST_VALUE
from pgaswatch.statistics.history.grouping import Span
from pgaswatch.statistics.model.rates import launches_to_rule_out
from pgaswatch_server.detection.schemas import Rate
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.histories import History, Rows, Runs

_MOST_CHANGES = 8


def unmoved_machines(
    session: Session, alert: Alert, machines: Collection[str], span: Span, timeline: Timeline
) -> set[str]:
    if not machines or not span:
        return set()
    # After the fix, a machine that the change had slowed looks unmoved too.
    end = timeline.position_of.get(alert.fixed_commit_id or -1, len(timeline.commit_ids))
    runs = Runs(session, alert.project_id, timeline)
    surest = select(Change).filter_by(alert_id=alert.id, kind=alert.kind, shape=alert.shape)
    surest = surest.order_by(Change.control, Change.evidence.desc(), Change.series_id)
    votes: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for change in session.scalars(surest.limit(_MOST_CHANGES)).all():
        for history in runs.histories(_counterparts(session, change.series, machines)):
            judge = _kept_working if alert.kind == "failure" else _kept_its_value
            if (kept := judge(history, change, span, end)) is not None:
                votes[history.series.machine, history.series.config].append(kept)
    moved = {machine for (machine, _), kept in votes.items() if 2 * sum(kept) <= len(kept)}
    return {machine for machine, _ in votes} - moved


def _counterparts(session: Session, series: Series, machines: Collection[str]) -> list[Series]:
    """The same measurement at the same rank count, in any config."""
    fields = ["project_id", "benchmark", "variant", "ranks"]
    fields += [] if series.metric == LAUNCH_METRIC else ["metric", "params"]
    query = select(Series).filter_by(**{field: getattr(series, field) for field in fields})
    query = query.where(Series.machine.in_(machines), ~Series.muted, Series.metric != LAUNCH_METRIC)
    return list(session.scalars(query.order_by(Series.id)))


def _kept_working(history: History, change: Change, span: Span, end: int) -> bool | None:
    """None if it was not launched on both sides, or too seldom to meet a failure of that rate."""
    working, failed = history.working_rows["position"], history.failed_rows["position"]
    after = np.sort(np.append(working, failed))
    after = after[(after >= span.bad) & (after < end)]
    share = Rate.model_validate(change.rate).share if change.rate else 1
    needed = launches_to_rule_out(share, 1 - CONFIDENCE)
    if not (working <= span.good).any():
        return None
    if np.isin(after[:needed], failed).any():
        return False
    return True if len(after) >= needed else None


def _kept_its_value(history: History, change: Change, span: Span, end: int) -> bool | None:
    """None if it was not timed on both sides."""
    rows = history.timed_rows
    positions = np.unique(rows["position"])
    before = positions[positions <= span.good][-SHORTEST_LEVEL:]
    after = positions[(positions >= span.bad) & (positions < end)][:SHORTEST_LEVEL]
    if not len(before) or not len(after):
        return None
    old, new = (_level(rows[np.isin(rows["position"], side)], change) for side in (before, after))
    return abs(new - old) < min(change.size / 2 or math.inf, math.log1p(NOTABLE_CHANGE))


def _level(rows: Rows, change: Change) -> float:
    """A stall leaves the median where it was, and moves the mean."""
    logarithms = np.log(np.maximum(rows["value"], SMALLEST_VALUE))
    is_stall = change.shape == "stall"
    return float((logarithms + rows["excess"]).mean() if is_stall else np.median(logarithms))
