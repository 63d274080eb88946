"""Warnings about files. A large file or a folder can repeat one very often."""

import re
from collections import Counter
from collections.abc import Iterator

_MOST_OF_A_KIND = 10
_PARTICULARS = re.compile(r"""'[^']*'|"[^"]*"|\d+""")


class Warnings(list[str]):
    """Keeps the first few of each kind, so that a frequent one does not hide the others."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: Counter[str] = Counter()
        self._last_kept: dict[str, str] = {}
        self._said: set[str] = set()

    def add(self, place: str, cause: str, *, once: bool = False) -> None:
        if once:
            if cause in self._said:
                return
            self._said.add(cause)
        kind = _PARTICULARS.sub("", cause)
        self._counts[kind] += 1
        if self._counts[kind] <= _MOST_OF_A_KIND:
            self.append(f"{place}: {cause}")
            self._last_kept[kind] = cause

    def lines(self) -> Iterator[str]:
        yield from self
        for kind, count in self._counts.items():
            if count > _MOST_OF_A_KIND:
                yield f"and {count - _MOST_OF_A_KIND:,} more like: {self._last_kept[kind]}"
