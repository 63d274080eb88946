"""Walks a commit graph that may be incomplete. The runner and the service follow the same line."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Protocol


class Node(Protocol):
    @property
    def parents(self) -> Sequence[str]: ...

    @property
    def committed_at(self) -> datetime: ...


Graph = Mapping[str, Node]


def ancestors(graph: Graph, starts: Iterable[str], stop_at: Container[str] = ()) -> list[str]:
    """The known ones of `starts` and their ancestors, nearest first."""
    found = [commit for commit in dict.fromkeys(starts) if commit in graph]
    seen = set(found)
    for commit in found:
        for parent in () if commit in stop_at else graph[commit].parents:
            if parent in graph and parent not in seen:
                seen.add(parent)
                found.append(parent)
    return found


def descendants(graph: Graph, start: str) -> set[str]:
    """Without `start` itself."""
    children = _children(graph, graph)
    found, waiting = set(), [start]
    while waiting:
        new = [child for child in children[waiting.pop()] if child not in found]
        found.update(new)
        waiting += new
    return found


def in_ancestry_order(
    graph: Graph, commits: Collection[str], early: Container[str] = ()
) -> list[str]:
    """Parents before children, and otherwise by date. `early` ones go as soon as they can."""
    children, among = _children(graph, commits), set(commits)
    awaited = {commit: len(among.intersection(graph[commit].parents)) for commit in commits}

    def turn(commit: str) -> tuple[bool, datetime, str]:
        return commit not in early, graph[commit].committed_at, commit

    ordered: list[str] = []
    ready = sorted(turn(commit) for commit, count in awaited.items() if not count)
    while ready:
        ordered.append(heapq.heappop(ready)[-1])
        for child in children[ordered[-1]]:
            awaited[child] -= 1
            if not awaited[child]:
                heapq.heappush(ready, turn(child))
    # Git has no cycles, but an upload can claim one. Its commits still keep a place.
    return ordered + sorted(among.difference(ordered), key=turn)


def mainline(graph: Graph, head: str, former_tips: Container[str]) -> list[str]:
    """The path from a root to `head` with the most former tips, and else by first parents.

    A `git pull` makes the branch's last tip a second parent, so first parents alone lose it.
    """
    tips_up_to: dict[str, int] = {}
    previous: dict[str, str] = {}
    for commit in in_ancestry_order(graph, ancestors(graph, [head])):
        parent = max(graph[commit].parents, key=lambda each: tips_up_to.get(each, 0), default="")
        if parent in tips_up_to:
            previous[commit] = parent
        tips_up_to[commit] = tips_up_to.get(parent, 0) + (commit in former_tips)
    line = [head]
    while line[-1] in previous:
        line.append(previous[line[-1]])
    return line[::-1]


def _children(graph: Graph, commits: Iterable[str]) -> defaultdict[str, list[str]]:
    children = defaultdict(list)
    for commit in commits:
        for parent in set(graph[commit].parents):
            children[parent].append(commit)
    return children
