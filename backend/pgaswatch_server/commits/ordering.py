"""Puts a branch's commits in git's order, from as much of the graph as is known."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Node:
    first_parent: str | None
    committed_at: datetime


Graph = Mapping[str, Node]


def first_parent_chain(graph: Graph, head: str | None) -> list[str]:
    """Oldest first, as far back as the graph reaches."""
    chain: dict[str, None] = {}
    while head is not None and head in graph and head not in chain:
        chain[head] = None
        head = graph[head].first_parent
    return list(reversed(chain))


def branch_history(
    graph: Graph, head: str | None, reported: Collection[str], once_under_head: Collection[str]
) -> list[str]:
    """The head's first-parent chain, extended by reported commits that lie before or after it."""
    chain = first_parent_chain(graph, head)
    on_chain = set(chain)
    others = _parents_then_dates(graph, {commit for commit in reported if commit not in on_chain})
    if not chain:
        return others

    oldest, newest = graph[chain[0]], graph[chain[-1]]
    earlier: dict[str, None] = {}
    later: dict[str, None] = {}
    seen = set(chain)
    for commit in others:
        node = graph[commit]
        is_new = commit not in once_under_head
        if node.first_parent in earlier:
            earlier[commit] = None
        elif node.first_parent == head or node.first_parent in later:
            if is_new:
                later[commit] = None
        elif node.first_parent not in seen:
            # Nothing known links it to the chain, so only its date can place it.
            if node.committed_at > newest.committed_at and is_new:
                later[commit] = None
            elif node.committed_at < oldest.committed_at and (is_new or oldest.first_parent):
                earlier[commit] = None
        seen.add(commit)
    return [*earlier, *chain, *later]


def _parents_then_dates(graph: Graph, commits: set[str]) -> list[str]:
    children: defaultdict[str | None, list[str]] = defaultdict(list)
    for commit in commits:
        parent = graph[commit].first_parent
        children[parent if parent in commits else None].append(commit)

    ordered: list[str] = []
    ready: list[tuple[datetime, str]] = []
    released = children[None]
    while released or ready:
        for commit in released:
            heapq.heappush(ready, (graph[commit].committed_at, commit))
        ordered.append(heapq.heappop(ready)[1])
        released = children[ordered[-1]]
    # Git has no cycles, but an upload can claim one. Its commits still keep a place.
    in_cycles = commits.difference(ordered)
    return ordered + sorted(in_cycles, key=lambda commit: (graph[commit].committed_at, commit))
