"""Numbers as spreadsheets write them. One file has one decimal mark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pgaswatch.client.importing.source import Source
from pgaswatch.system.text.units import conversion_factor, is_bytes, is_time_or_rate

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
_WITH_UNIT = re.compile(r"(.*\d) ?(%|[^\W\d_]+(?:/[^\W\d_]+)?)")
_DURATION = re.compile(r"(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)", re.ASCII)
NOT_MEASURED = {"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none"}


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
        for whole in self.cells:
            if not (cell := _split(whole)[0]).isdigit():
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

    def read_in(self, line: int, column: str, text: str, unit: str) -> tuple[float, str]:
        """A cell may have a unit of its own, which counts as it is if `unit` is empty."""
        if text[-1:].isdigit() and ":" not in text:
            return self.read(line, column, text), unit
        if duration := _DURATION.fullmatch(text):
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in duration.groups())
            value, own = 3_600 * hours + 60 * minutes + seconds, "s"
        else:
            number, own = _split(text)
            value = self.read(line, column, number)
        if not (own and unit):
            return value, own or unit
        if (factor := conversion_factor(own, unit)) is None:
            raise self.source.fault(line, f"{column}: {text!r} cannot be converted to {unit!r}")
        return value * factor.numerator / factor.denominator, unit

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


def unit_in(text: str) -> str:
    """Empty unless the text is a number with a unit, or a duration."""
    return "s" if _DURATION.fullmatch(text) else _split(text)[1]


def _split(text: str) -> tuple[str, str]:
    parts = _WITH_UNIT.fullmatch(text)
    is_quantity = parts and is_numeric(parts[1]) and _is_unit(parts[2])
    return (parts[1], parts[2]) if parts and is_quantity else (text, "")


def _is_unit(word: str) -> bool:
    """Not the "k" of 5k, which would be read as 5."""
    return word == "%" or is_time_or_rate(word) or is_bytes(word)


def is_numeric(text: str) -> bool:
    return any(_value(text, mark) is not None for mark in _OTHER)


def _value(text: str, mark: str) -> float | None:
    if not _FORMS[mark].fullmatch(text):
        return None
    try:
        return float(re.sub(rf"[{_OTHER[mark]}]|{_SPACING}", "", text).replace(mark, "."))
    except ValueError:
        return None
