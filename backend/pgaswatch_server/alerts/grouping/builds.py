"""What differs between the builds of two commits, as their runs describe them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.schemas import BuildChanges
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series

_LONGEST_WHOLE_TEXT = 60


class BuildDifferences(NamedTuple):
    runtime: BuildChanges
    dependencies: BuildChanges


def build_differences(
    session: Session, series: Series, good: Commit, bad: Commit
) -> BuildDifferences:
    """Compares the first run of `bad` with the run of `good` that is nearest to it in time."""
    query = select(Run.commit_id, Run.started_at, Run.batch)
    query = query.add_columns(*(Run.header[name].label(name) for name in BuildDifferences._fields))
    query = query.where(Run.commit_id.in_([good.id, bad.id]), IS_NOT_RETRACTED)
    query = query.where(Run.machine == series.machine, Run.config == series.config)
    runs = session.execute(query.order_by(Run.started_at, Run.uuid)).all()
    described = [run for run in runs if run.runtime or run.dependencies]
    before, after = ([run for run in described if run.commit_id == end.id] for end in (good, bad))
    if not (before and after):
        return BuildDifferences({}, {})
    # Two runs of one batch differ in nothing but the commit.
    shared = {run.batch for run in before} - {None}
    new = next((run for run in after if run.batch in shared), after[0])
    old = min(
        before, key=lambda run: (run.batch != new.batch, abs(run.started_at - new.started_at))
    )
    return BuildDifferences(
        _changes(old.runtime, new.runtime), _changes(old.dependencies, new.dependencies)
    )


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> BuildChanges:
    changes: BuildChanges = {}
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if old and new and max(len(old), len(new)) > _LONGEST_WHOLE_TEXT:
            old, new = _words_only_in(old, new), _words_only_in(new, old)
        if old != new:
            changes[name] = old, new
    return changes


def _words_only_in(text: str, other: str) -> str:
    shared = set(other.split())
    return " ".join(word for word in text.split() if word not in shared)
