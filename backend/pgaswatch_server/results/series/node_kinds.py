"""The kind of node of each run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.node_kinds import name_node_kinds
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.runs import Run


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
        examples = {runs[index].environment_hash: runs[index].id for index in indices}
        if len(examples) == 1:
            continue
        query = select(Run.environment_hash, Run.header["environment"])
        facts = dict(session.execute(query.where(Run.id == any_of(examples.values()))).all())
        code_of = {key: code for code, key in enumerate(facts)}
        codes = [code_of[runs[index].environment_hash] for index in indices]
        names = name_node_kinds([each or {} for each in facts.values()], np.array(codes))
        for index, code in zip(indices, codes, strict=True):
            of_runs[index] = numbers.setdefault(names[code], len(numbers))
    return NodeKinds(list(numbers), of_runs)
