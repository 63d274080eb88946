"""The kind of node of each run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import (
    ColumnElement,
    FromClause,
    Integer,
    Text,
    cast,
    func,
    literal,
    null,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.node_kinds import name_node_kinds
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series


class NodeKinds(NamedTuple):
    names: list[str]
    """The first is empty, and stands for a machine with one kind."""
    of_runs: list[int]


def node_kinds_of(session: Session, runs: Sequence[Any]) -> NodeKinds:
    """`runs` are in the order of their commits."""
    places = defaultdict(list)
    for index, run in enumerate(runs):
        places[run.machine, run.config].append(index)
    numbers, of_runs = {"": 0}, [0] * len(runs)
    for indices in places.values():
        environments = [runs[index].environment_hash for index in indices]
        names = _names(session, [runs[index].id for index in indices], environments)
        for index, environment in zip(indices, environments, strict=True):
            of_runs[index] = numbers.setdefault(names.get(environment, ""), len(numbers))
    return NodeKinds(list(numbers), of_runs)


def node_kind_column(session: Session, series: Series, branch: str | None) -> ColumnElement[Any]:
    """The kind of a `Run` of the series, or null. It reads only that machine and config's runs."""
    order = _commit_order(session, session.get_one(Project, series.project_id), branch)
    runs = (
        select(Run.id, Run.environment_hash)
        .filter_by(project_id=series.project_id, machine=series.machine, config=series.config)
        .join(order, order.c.commit_id == Run.commit_id)
        .where(Run.is_launched, IS_NOT_RETRACTED)
        .order_by(order.c.position, Run.started_at, Run.uuid)
        .subquery()
    )
    ids, environments = session.execute(select(*map(func.array_agg, runs.c))).one()
    names = _names(session, ids or [], environments or [])
    if not any(names.values()):
        return cast(null(), Text)
    by_text = {"" if key is None else str(key): name for key, name in names.items()}
    return func.jsonb_extract_path_text(literal(by_text, JSONB), func.concat(Run.environment_hash))


def _commit_order(session: Session, project: Project, branch: str | None) -> FromClause:
    """That of the branch's `Timeline`. The main branch's need not leave the database."""
    if branch in (None, project.main_branch):
        query = select(BranchCommit.commit_id, BranchCommit.position)
        return query.join(Commit, in_history(session, project)).subquery()
    ids = literal(load_timeline(session, project, branch).commit_ids, ARRAY(Integer))
    return func.unnest(ids).table_valued("commit_id", with_ordinality="position").render_derived()


def _names(
    session: Session, run_ids: Sequence[int], environments: Sequence[int | None]
) -> dict[int | None, str]:
    """By the hash of the environment, for the runs of one machine and config in order."""
    examples = dict(zip(environments, run_ids, strict=True))
    if len(examples) <= 1:
        return {}
    query = select(Run.environment_hash, Run.header["environment"])
    facts = dict(session.execute(query.where(Run.id == any_of(examples.values()))).all())
    code_of = {key: code for code, key in enumerate(facts)}
    codes = np.array([code_of[environment] for environment in environments])
    names = name_node_kinds([each or {} for each in facts.values()], codes)
    return dict(zip(facts, names, strict=True))
