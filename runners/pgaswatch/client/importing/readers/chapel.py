"""Chapel's nightly `.dat` files: a row a day, and a column for each of a test's keys."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.numbers import Numbers
from pgaswatch.client.importing.readings import Measure, Origin, Reading
from pgaswatch.client.importing.sheets import Sheet
from pgaswatch.client.importing.source import Line, Source

NAME = "Chapel .dat"

_UNIT = re.compile(
    r"(?<![A-Za-z])(?:[KMGT]i?B/s(?:ec)?|[KMGT]?(?:FLOP|GUP|UP|OP|TEP)(?:S|/s)"
    r"|[mun]?s(?:ec(?:ond)?s?)?|[KMGT]i?B|bytes)(?![A-Za-z])",
    re.IGNORECASE,
)
_DAY = re.compile(r"\d+[/.-]\d")
_MISSING = ("", "-")


def _find(source: Source) -> Sheet | None:
    return Sheet.find(source, lambda cells: len(cells) > 1 and cells[0].split() == ["#", "Date"])


def recognises(source: Source) -> bool:
    return "Date" in source.head and _find(source) is not None


def read(source: Source) -> Iterator[Reading]:
    sheet = _find(source)
    assert sheet is not None
    cells = (cell for _, row in sheet.rows() if _DAY.match(row[0]) for cell in row[1:])
    days = (Line(line, row[0]) for line, row in sheet.rows())
    numbers, dates = Numbers(source, sheet.delimiter, cells), Dates(source, days, usual="mdy")
    benchmark = source.hints.defaults.get("benchmark") or PurePath(source.name).stem
    columns = [_column(sheet, key) for key in sheet.header[1:]]
    for line, (day, *values) in sheet.rows():
        if not _DAY.match(day):
            if "TIMED OUT" in "".join([day, *values]):
                source.warn(line, "the test timed out on this day; left out")
            elif not day.startswith("#"):
                source.warn(line, "this row does not begin with a date; left out")
            continue
        if source.is_unfinished(line) and len(values) < len(columns):
            source.warn(line, "the file ends in the middle of this row; left out")
            continue
        origin = Origin(date=dates.read(line, day))
        for column, value in zip(columns, values, strict=False):
            if column is None or value in _MISSING:
                continue
            if not re.search(r"\d", value) or value.startswith("#"):
                source.warn(line, f"{column.metric}: {value!r} is not a number; left out")
                continue
            number = numbers.read(line, column.metric, value)
            if source.keeps(line, column.metric, number):
                yield source.figure(line, column, number, origin, benchmark=benchmark)


def _column(sheet: Sheet, key: str) -> Measure | None:
    """A key is the text that preceded the number in the test's output."""
    metric = key.replace("\u00a0", " ").rstrip(" :=")
    if not metric or metric.lower().startswith(("verify:", "reject:")):
        return None
    better = direction(sheet.source, sheet.header_line, "", metric)
    units = _UNIT.findall(metric)
    return Measure(metric, units[-1] if units else "", better)
