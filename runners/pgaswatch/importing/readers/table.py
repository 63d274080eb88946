"""CSV and TSV with a row a sample. Rows of one series and one origin make one result."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pgaswatch.importing.dates import Dates
from pgaswatch.importing.directions import direction
from pgaswatch.importing.numbers import Numbers
from pgaswatch.importing.sheets import Sheet
from pgaswatch.importing.source import ORIGIN_TEXTS, Line, Origin, Reading, Source

NAME = "CSV or TSV (benchmark, value, unit)"

_REQUIRED = ("benchmark", "value", "unit")
_TEXTS = ("benchmark", "variant", "status", "message")
_COUNTS = ("ranks", "nodes")
_FLAGS = ("control", "oversubscribed", "disturbed")
_OBJECTS = ("params", "phases", "levels", "counts", "message_sizes", "check", "samples")
_KNOWN = {*_REQUIRED, *_TEXTS, *_COUNTS, *_FLAGS, *_OBJECTS, *ORIGIN_TEXTS}
_KNOWN |= {"metric", "better", "date", "run", "denied", "commit_name"}
_PARAM = "params."

Row = dict[str, str]


def _find(source: Source) -> Sheet | None:
    """Two of the three will do, so that the error can name the third."""
    return Sheet.find(
        source, lambda cells: len({cell.lower() for cell in cells} & {*_REQUIRED}) > 1
    )


def recognises(source: Source) -> bool:
    return _find(source) is not None


def read(source: Source) -> Iterator[Reading]:
    sheet = _find(source)
    assert sheet is not None
    rows = list(_rows(sheet))
    values = [Line(line, row.get("value", "")) for line, row in rows]
    numbers = Numbers.of(source, values, sheet.delimiter)
    dates = Dates.of(source, [Line(line, row.get("date", "")) for line, row in rows])
    earlier: dict[object, Reading] = {}
    for line, row in rows:
        if not row.keys() & {"value", "samples", "status"}:
            source.warn(line, "this row has no value; left out")
            continue
        reading = source.reading(line, _origin(dates, line, row), **_fields(numbers, line, row))
        result = reading.result
        identity = (reading.origin, row.get("run"), result.series_key(), result.unit, result.status)
        first = earlier.setdefault((identity, result.better), reading)
        if first is not reading:
            first.result.samples.extend(result.samples)
    yield from earlier.values()


def _rows(sheet: Sheet) -> Iterator[tuple[int, Row]]:
    """Without their empty cells."""
    source, names = sheet.source, _column_names(sheet)
    width = len(names)
    for line, cells in sheet.rows():
        if len(cells) == 1 or (cells[0].startswith("#") and len(cells) != width):
            source.warn(line, "not a row of the table; left out")
        elif any(cells[width:]):
            advice = "quote a cell that holds the separator, such as a decimal comma"
            raise source.fault(line, f"{len(cells)} cells under a header of {width}; {advice}")
        elif len(cells) < width and line == len(source.lines):
            raise source.fault(line, "the file ends in the middle of this row")
        elif len(cells) <= max(names.index(column) for column in _REQUIRED):
            raise source.fault(line, f"{len(cells)} cells under a header of {width}")
        else:
            yield (
                line,
                {name: cell for name, cell in zip(names, cells, strict=False) if cell and name},
            )


def _column_names(sheet: Sheet) -> list[str]:
    source, line = sheet.source, sheet.header_line
    names = [heading if heading.startswith(_PARAM) else heading.lower() for heading in sheet.header]
    if missing := [column for column in _REQUIRED if column not in names]:
        raise source.fault(line, f"the header has no column {missing[0]!r}")
    for name in filter(None, names):
        if names.count(name) > 1:
            raise source.fault(line, f"the header has the column {name!r} twice")
        if name not in _KNOWN and not name.startswith(_PARAM):
            advice = f"call it '{_PARAM}{name}' if it tells series apart"
            source.warn(line, f"the column {name!r} is left out; {advice}")
    return names


def _origin(dates: Dates, line: int, row: Row) -> Origin:
    commit = row.get("commit", "")
    if "E+" in commit and commit[0].isdigit():
        raise dates.source.fault(line, f"a spreadsheet has turned the commit into {commit!r}")
    date = dates.read(line, row["date"]) if "date" in row else None
    return Origin(date=date, **{name: row.get(name) for name in ORIGIN_TEXTS})


def _fields(numbers: Numbers, line: int, row: Row) -> dict[str, Any]:
    source, unit = numbers.source, row.get("unit", "")
    fields: dict[str, Any] = {name: row.get(name) for name in _TEXTS}
    fields |= {
        column: numbers.read_whole(line, column, row[column]) for column in _COUNTS if column in row
    }
    fields |= {column: _flag(row[column]) for column in _FLAGS if column in row}
    fields |= {
        column: _json(source, line, column, row[column]) for column in _OBJECTS if column in row
    }
    if "denied" in row:
        fields["denied"] = numbers.read(line, "denied", row["denied"])
    if "value" in row and "samples" not in row:
        fields["samples"] = [numbers.read(line, "value", row["value"])]
    own = {
        column[len(_PARAM) :]: _scalar(row[column]) for column in row if column.startswith(_PARAM)
    }
    if isinstance(params := fields.get("params", {}), dict):
        fields["params"] = params | own
    name = row.get("metric") or row.get("benchmark", "")
    better = row.get("better", "").lower() or direction(source, line, unit, name)
    return fields | {"metric": row.get("metric", "value"), "unit": unit, "better": better}


def _flag(text: str) -> bool | str:
    """Other text stays, for the result's validation to refuse."""
    known = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    return known.get(text.lower(), text)


def _scalar(text: str) -> int | str:
    """pandas writes 8 as 8.0 in a column that has gaps."""
    whole = re.fullmatch(r"([0-9]{1,18})(?:[.,]0{1,2})?", text)
    return int(whole[1]) if whole else text


def _json(source: Source, line: int, column: str, text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise source.fault(line, f"{column}: {text[:60]!r} is not JSON") from None
