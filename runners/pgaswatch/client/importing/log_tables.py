"""Rows of numbers in a log, which other output may interrupt and a time limit may cut."""

import re
from dataclasses import dataclass

from pgaswatch.client.importing.source import Line, Source

NUMBER = r"\d{1,30}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?"
_NUMBER = re.compile(NUMBER)
_NO_NUMBER = re.compile(r"-?(?:nan|inf)", re.IGNORECASE)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


@dataclass
class LogTable:
    source: Source
    width: int
    _last_cell: str | None = None

    def row(self, line: Line, cells: list[str]) -> list[float | None] | None:
        """None for a line that is no whole row. A cell that is None was printed as nan or inf."""
        if not cells or not is_number(cells[0]):
            return None
        is_numeric = all(is_number(cell) or _NO_NUMBER.fullmatch(cell) for cell in cells)
        is_whole = is_numeric and len(cells) == self.width
        if self.source.is_unfinished(line.number) and not (
            is_whole and self._ends_whole(cells[-1])
        ):
            self.source.warn(line.number, "the file ends in the middle of this row; left out")
            return None
        if not is_whole:
            self.source.warn(line.number, f"not a row of {self.width} numbers; left out")
            return None
        self._last_cell = cells[-1]
        return [float(cell) if is_number(cell) else None for cell in cells]

    def _ends_whole(self, cell: str) -> bool:
        """These tools print a fixed count of decimals, two or more."""
        decimals = len(cell.partition(".")[2])
        if self._last_cell is None:
            return decimals >= 2
        return decimals == len(self._last_cell.partition(".")[2])
