"""Numbers as spreadsheets write them. One file has one decimal mark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pgaswatch.client.importing.source import Source

_OTHER = {".": ",", ",": "."}
_SPACING = "[ \u00a0\u202f'\u2019]"
_FORMS = {
    mark: re.compile(
        rf"[-+]?(?:\d*|[1-9]\d{{0,2}}(?:(?:[{other}]|{_SPACING})\d{{3}})+)"
        rf"(?:[{mark}]\d*)?(?<=[\d{mark}])(?:[eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in _OTHER.items()
}
_PLAIN = re.compile(r"[0-9]+(\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_GROUPED = re.compile(rf"[1-9]\d{{0,2}}([.,]|{_SPACING})\d{{3}}(?:\1\d{{3}}){{0,4}}", re.ASCII)


@dataclass
class Numbers:
    source: Source
    delimiter: str
    cells: Iterable[str]
    """All the file's numbers. They are read only as far as it takes to find the mark."""

    @cached_property
    def _certain_mark(self) -> str | None:
        """By the first cell that can be read in only one way."""
        if self.source.hints.decimal:
            return self.source.hints.decimal
        for cell in self.cells:
            if not cell.isdigit():
                fitting = [mark for mark in _OTHER if _value(cell, mark) is not None]
                if len(fitting) == 1:
                    return fitting[0]
        return None

    @property
    def _usual_mark(self) -> str:
        return "," if self.delimiter == ";" else "."

    def read(self, line: int, column: str, text: str) -> float:
        if (plain := _PLAIN.fullmatch(text)) and (not plain[1] or self._certain_mark == "."):
            return float(text)
        return self._read(line, column, text, self._mark_for(line, text))

    def read_whole(self, line: int, column: str, text: str) -> int:
        mark = "." if text.isdigit() else self._certain_mark or self._usual_mark
        value = self._read(line, column, text, mark)
        if not value.is_integer():
            raise self.source.fault(line, f"{column}: {text!r} is not a whole number")
        return int(value)

    def read_param(self, line: int, text: str) -> int | str:
        """A whole number however it is written, so that it names one series. The rest is text."""
        # pandas writes 8 as 8.0 in a column that has gaps.
        if whole := re.fullmatch(r"([0-9]{1,18})(?:[.,]0{1,2})?", text):
            return int(whole[1])
        if grouped := _GROUPED.fullmatch(text):
            separator = grouped[1]
            may_be_mark = separator in _OTHER and text.count(separator) == 1
            if not may_be_mark or self._mark_for(line, text) != separator:
                return int(text.replace(separator, ""))
        return text

    def _mark_for(self, line: int, text: str) -> str:
        if self._certain_mark:
            return self._certain_mark
        values = {_value(text, mark) for mark in _OTHER}
        if len(values) > 1 and self._usual_mark not in text:
            raise self.source.fault(
                line,
                f"does {text!r} have decimals or thousands? "
                "Name the decimal mark with --decimal . or --decimal ,",
            )
        return self._usual_mark

    def _read(self, line: int, column: str, text: str, mark: str) -> float:
        value = _value(text, mark)
        if value is None:
            is_mixed = _value(text, _OTHER[mark]) is not None
            why = f" with the file's decimal mark, {mark!r}" if is_mixed else ""
            raise self.source.fault(line, f"{column}: {text!r} is not a number{why}")
        return value


def is_numeric(text: str) -> bool:
    return any(_value(text, mark) is not None for mark in _OTHER)


def _value(text: str, mark: str) -> float | None:
    if not _FORMS[mark].fullmatch(text):
        return None
    try:
        return float(re.sub(rf"[{_OTHER[mark]}]|{_SPACING}", "", text).replace(mark, "."))
    except ValueError:
        return None
