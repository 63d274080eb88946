"""Puts a branch's commits in git's order, from as much of the graph as is known."""

from collections.abc import Collection, Container, Sequence, Set
from datetime import datetime
from typing import NamedTuple

from pgaswatch.documents.ancestry import Graph, ancestors, descendants, in_ancestry_order, mainline


class Node(NamedTuple):
    parents: Sequence[str]
    committed_at: datetime


def branch_history(
    graph: Graph,
    head: str | None,
    reported: Collection[str],
    once_under_head: Container[str],
    measured: Set[str] = frozenset(),
) -> list[str]:
    """The head's mainline, its other measured ancestors, and reported commits beyond either end."""
    if head is None or head not in graph:
        return in_ancestry_order(graph, reported)
    line, under_head = mainline(graph, head, measured), set(ancestors(graph, [head]))
    others = in_ancestry_order(graph, set(reported) - under_head)
    earlier, later = _beyond_the_ends(graph, line, under_head, others, once_under_head)
    inside = set(ancestors(graph, [head, *later]))
    beside = measured - {*earlier, *line, *later}
    if not (merged := (beside & inside) | _behind_a_gap(graph, inside, beside - inside)):
        return [*earlier, *line, *later]

    # A merged commit goes right after its fork, since it lacks the changes that the line gains.
    members = {*line[:-1], *merged}
    linked = ancestors(graph, members)
    early = {commit for commit in set(linked).difference(line) if _is_linked(graph, commit)}
    middle = [commit for commit in in_ancestry_order(graph, linked, early) if commit in members]
    return [*earlier, *middle, head, *later]


def _beyond_the_ends(
    graph: Graph,
    line: Sequence[str],
    under_head: Set[str],
    others: Sequence[str],
    once_under_head: Container[str],
) -> tuple[list[str], list[str]]:
    oldest, newest = graph[line[0]], graph[line[-1]]
    earlier: dict[str, None] = {}
    later: dict[str, None] = {}
    seen = set(under_head)
    for commit in others:
        node = graph[commit]
        is_new = commit not in once_under_head
        if any(parent == line[-1] or parent in later for parent in node.parents):
            if is_new:
                later[commit] = None
        elif seen.isdisjoint(node.parents):
            # Nothing known links it to the line, so only its date can place it.
            if node.committed_at > newest.committed_at and is_new:
                later[commit] = None
            elif node.committed_at < oldest.committed_at and (is_new or oldest.parents):
                earlier[commit] = None
        elif node.parents[0] in earlier:
            earlier[commit] = None
        seen.add(commit)
    return list(earlier), list(later)


def _behind_a_gap(graph: Graph, inside: Set[str], outside: Set[str]) -> set[str]:
    """Those that an unknown parent may lead to. They stay until a whole graph rules that out."""
    gaps = [
        (graph[commit].committed_at, commit)
        for commit in (inside if outside else ())
        if any(parent not in graph for parent in graph[commit].parents)
    ]
    if not gaps:
        return set()
    date, newest_gap = max(gaps)
    older = {commit for commit in outside if graph[commit].committed_at <= date}
    return older and older - descendants(graph, newest_gap)


def _is_linked(graph: Graph, commit: str) -> bool:
    parents = graph[commit].parents
    return bool(parents) and all(parent in graph for parent in parents)
