"""What differs between the builds of two commits, as their runs describe them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import DEFAULTS_KEY
from pgaswatch_server.alerts.schemas import BuildChanges
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series

_LONGEST_WHOLE_TEXT = 60
_MOST_DEFAULTS = 100


class BuildDifferences(NamedTuple):
    runtime: BuildChanges
    dependencies: BuildChanges


def build_differences(
    session: Session, series: Series, good: Commit, bad: Commit
) -> BuildDifferences:
    """Compares the first run of `bad` with the run of `good` that is nearest to it in time."""
    query = select(Run.commit_id, Run.started_at, Run.batch)
    query = query.add_columns(*(Run.header[name].label(name) for name in BuildDifferences._fields))
    query = query.add_columns(Run.header[("context", DEFAULTS_KEY)].label("defaults"))
    query = query.where(Run.commit_id.in_([good.id, bad.id]), IS_NOT_RETRACTED)
    query = query.where(Run.machine == series.machine, Run.config == series.config)
    runs = session.execute(query.order_by(Run.started_at, Run.uuid)).all()
    runtime, dependencies = {}, {}
    if pair := _nearest([run for run in runs if run.runtime or run.dependencies], good, bad):
        old, new = pair
        runtime = _changes(old.runtime, new.runtime)
        dependencies = _changes(old.dependencies, new.dependencies)
    # A context may hold any JSON.
    if pair := _nearest([run for run in runs if isinstance(run.defaults, dict)], good, bad):
        runtime |= _changed_defaults(pair[0].defaults, pair[1].defaults)
    return BuildDifferences(runtime, dependencies)


def _nearest(runs: Sequence[Any], good: Commit, bad: Commit) -> tuple[Any, Any] | None:
    before, after = ([run for run in runs if run.commit_id == end.id] for end in (good, bad))
    if not (before and after):
        return None
    # Two runs of one batch differ in nothing but the commit.
    shared = {run.batch for run in before} - {None}
    new = next((run for run in after if run.batch in shared), after[0])
    old = min(
        before, key=lambda run: (run.batch != new.batch, abs(run.started_at - new.started_at))
    )
    return old, new


def _changed_defaults(before: Mapping[str, object], after: Mapping[str, object]) -> BuildChanges:
    """Releases add and drop hundreds, which says nothing."""
    names = sorted(name for name in before.keys() & after.keys() if before[name] != after[name])
    return {
        f"default of {name}": (str(before[name]), str(after[name]))
        for name in names[:_MOST_DEFAULTS]
    }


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
