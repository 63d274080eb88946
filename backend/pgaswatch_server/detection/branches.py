"""What a release branch has of its own: runs, and changes that the main branch does not explain."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain

from sqlalchemy import Integer, any_, literal, select
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session

from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.platform.models.series_groups import SeriesGroup


def groups_measured_on(
    session: Session,
    branch: Timeline,
    groups: Collection[SeriesGroup],
    only_runs: Collection[int] | None = None,
) -> list[SeriesGroup]:
    """The groups whose machine and config have a run of one of the branch's own commits."""
    is_own = Run.commit_id == any_(literal(branch.own_commit_ids, ARRAY(Integer)))
    query = select(Run.machine, Run.config).where(is_own).distinct()
    if only_runs is not None:
        query = query.where(Run.id.in_(only_runs))
    places = set(map(tuple, session.execute(query)))
    return [group for group in groups if (group.machine, group.config) in places]


def without_inherited(
    session: Session, changes: Sequence[Change], branch: Timeline, main: Timeline
) -> list[Change]:
    """Leaves out a change that may lie before the fork, if main has one like it there."""
    before_the_fork = {}
    for change in changes:
        span = branch.span(change.surely_good_commit_id, change.surely_bad_commit_id)
        shared = branch.commit_ids[span.good + 1 : min(span.bad + 1, branch.shared)]
        before_the_fork[change] = [main.position_of[at] for at in shared if at in main.position_of]
    on_main = defaultdict(list)
    if positions := list(chain.from_iterable(before_the_fork.values())):
        there = select(Change).where(
            Change.branch.is_(None),
            Change.surely_good_commit_id == any_of(main.commit_ids[: max(positions)]),
            Change.surely_bad_commit_id == any_of(main.commit_ids[min(positions) :]),
        )
        for other in session.scalars(there):
            span = main.span(other.surely_good_commit_id, other.surely_bad_commit_id)
            on_main[_category(other)].append(span)
    return [
        change
        for change, own in before_the_fork.items()
        if not any(
            other.good < at <= other.bad for other in on_main[_category(change)] for at in own
        )
    ]


def _category(change: Change) -> tuple[str, ...]:
    return change.series.machine, change.series.benchmark, change.kind, change.shape
