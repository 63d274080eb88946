"""The pieces of a program and its runtime, joined by what refers to what."""

from collections import defaultdict
from collections.abc import Iterable

from pgaswatch.batch.machine_code.pieces import Piece

_ENTRY_POINTS = ("_start", "main", "_init", "_fini")


class CodeGraph:
    def __init__(self, pieces: Iterable[Piece], called_from_outside: Iterable[str]) -> None:
        # Namesakes count as one, since either may be the one that runs.
        self._named: defaultdict[str, list[Piece]] = defaultdict(list)
        for piece in pieces:
            if piece.name:
                self._named[piece.name].append(piece)
        # An address near an array may stand for it, so no variable is taken to be unused.
        data = [name for name in self._named if not self.is_function(name)]
        self._reachable = self._from([*_ENTRY_POINTS, *called_from_outside, *data])

    def is_function(self, name: str) -> bool:
        return all(piece.is_function for piece in self._named.get(name, ()))

    def reachable(self) -> dict[str, list[str]]:
        """The digests of all that the program could run or read."""
        return {name: sorted(each.digest for each in self._named[name]) for name in self._reachable}

    def nearest_to(self, variant: str) -> list[str]:
        """What a variant calls, the fewest calls away first. It registers itself by its name."""
        named = self._named.items()
        return self._from(name for name, own in named if any(variant in p.refers_to for p in own))

    def _from(self, roots: Iterable[str]) -> list[str]:
        found = [name for name in dict.fromkeys(roots) if name in self._named]
        seen = set(found)
        for name in found:
            for piece in self._named[name]:
                new = sorted(other for other in piece.refers_to - seen if other in self._named)
                found += new
                seen.update(new)
        return found
