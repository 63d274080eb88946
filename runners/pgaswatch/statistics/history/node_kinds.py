"""Kinds of node: values of `environment` that come back. Each has levels of its own."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pgaswatch.statistics.constants import FLIP_VISITS, NEIGHBOURS, OUTLIER, SHORTEST_LEVEL
from pgaswatch.statistics.history.attribution import Facts, describes_nodes
from pgaswatch.statistics.model.launches import Floats, Integers
from pgaswatch.statistics.model.noise import neighbour_deviation_of


def name_node_kinds(environments: Sequence[Facts], of_runs: Integers) -> list[str]:
    """Names the kind of each environment, by nothing if there is one. `of_runs` are in order."""
    names: list[list[str]] = [[] for _ in environments]
    for key in sorted(filter(describes_nodes, set().union(*environments))):
        values = [_as_text(facts.get(key, "unknown")) for facts in environments]
        distinct, codes = np.unique(values, return_inverse=True)
        returns = np.count_nonzero(np.diff(codes[of_runs])) + 1 - len(distinct)
        # An upgrade that was rolled back is no kind, and nor is a fact that is mostly new.
        if returns >= max(FLIP_VISITS, len(distinct)):
            for name, value in zip(names, values, strict=True):
                name.append(f"{key} {value}")
    return [", ".join(name) for name in names]


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def split_by_kind(costs: Floats, kinds: Integers) -> list[Integers]:
    """The indices of the launches that are to be analysed together."""
    if (kinds == kinds[0]).all():
        return [np.arange(len(kinds))]
    members = [np.flatnonzero(kinds == kind) for kind in dict.fromkeys(kinds.tolist())]
    if not _differ(costs, kinds, members):
        return [np.arange(len(kinds))]
    # A kind that replaces another continues it, so that the change of the machine shows.
    ending_at: dict[int, Integers] = {}
    for own in members:
        ending_at[int(own[-1])] = np.append(ending_at.pop(int(own[0]) - 1, own[:0]), own)
    return list(ending_at.values())


def _differ(costs: Floats, kinds: Integers, members: Sequence[Integers]) -> bool:
    """Whether, for a while, some kind lay apart from the launches next to it."""
    within = np.concatenate([np.diff(costs[own]) for own in members])
    if not len(within):
        return False
    crossings = np.flatnonzero(np.diff(kinds))
    jumps, apart = np.diff(costs)[crossings], OUTLIER * neighbour_deviation_of(within)
    for own in members:
        sides = (kinds[crossings + 1] == kinds[own[0]]) * 1 - (kinds[crossings] == kinds[own[0]])
        offsets = (sides * jumps)[sides != 0]
        windows = sliding_window_view(offsets, min(len(offsets), NEIGHBOURS))
        if len(own) >= SHORTEST_LEVEL and np.abs(np.median(windows, axis=1)).max() > apart:
            return True
    return False
