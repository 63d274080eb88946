"""Numbers as spreadsheets write them. One file has one decimal mark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pgaswatch.importing.source import Line, Source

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


@dataclass(frozen=True)
class Numbers:
    source: Source
    mark: str

    @classmethod
    def of(cls, source: Source, cells: Iterable[Line], delimiter: str) -> "Numbers":
        """Finds the mark by the cells that can be read in only one way."""
        if source.hints.decimal:
            return cls(source, source.hints.decimal)
        doubtful = []
        for cell in cells:
            values = {mark: _value(cell.text, mark) for mark in _OTHER}
            fitting = [mark for mark, value in values.items() if value is not None]
            if len(fitting) == 1:
                return cls(source, fitting[0])
            if values["."] != values[","]:
                doubtful.append(cell)
        usual = "," if delimiter == ";" else "."
        for cell in doubtful:
            if usual not in cell.text:
                raise source.fault(
                    cell.number,
                    f"does {cell.text!r} have decimals or thousands? "
                    "Name the decimal mark with --decimal . or --decimal ,",
                )
        return cls(source, usual)

    def read(self, line: int, column: str, text: str) -> float:
        value = _value(text, self.mark)
        if value is None:
            is_mixed = _value(text, _OTHER[self.mark]) is not None
            why = f" with the file's decimal mark, {self.mark!r}" if is_mixed else ""
            raise self.source.fault(line, f"{column}: {text!r} is not a number{why}")
        return value

    def read_whole(self, line: int, column: str, text: str) -> int:
        value = self.read(line, column, text)
        if not value.is_integer():
            raise self.source.fault(line, f"{column}: {text!r} is not a whole number")
        return int(value)


def _value(text: str, mark: str) -> float | None:
    if not _FORMS[mark].fullmatch(text):
        return None
    try:
        return float(re.sub(rf"[{_OTHER[mark]}]|{_SPACING}", "", text).replace(mark, "."))
    except ValueError:
        return None
