"""CSV and TSV with a column for each metric, such as `latency (us)`."""

import re
from collections.abc import Iterator
from itertools import islice

from pgaswatch.client.importing.columns import (
    MOST_CACHED,
    ORIGIN_COLUMNS,
    PARAM,
    RESULT_COLUMNS,
    Columns,
)
from pgaswatch.client.importing.directions import guess_direction
from pgaswatch.client.importing.headings import SYNONYMS, UNIT_IN_BRACKETS, name_and_unit
from pgaswatch.client.importing.numbers import NOT_MEASURED, is_numeric, unit_in
from pgaswatch.client.importing.readings import Measure, Reading, Template
from pgaswatch.client.importing.sheets import Sheet
from pgaswatch.client.importing.source import Source

NAME = "CSV or TSV with a column for each metric"

_KNOWN = {*ORIGIN_COLUMNS, *RESULT_COLUMNS, "run"}
_SETTING = re.compile(r"(?:(?:message|msg|problem)[ _])?(?:size|bytes|length)|threads|n", re.I)
_ROWS_THAT_SHOW_NUMBERS = 1_000


def _is_header(cells: list[str]) -> bool:
    cells = [cell for cell in cells if cell]
    has_origin = any(SYNONYMS.get(c.lower(), c.lower()) in ("date", "commit") for c in cells)
    units = [parts[2] for parts in map(UNIT_IN_BRACKETS.fullmatch, cells) if parts]
    has_unit = any(guess_direction(unit) for unit in units)
    # A title or a log's line has a number by itself more often than a header has.
    return len(cells) > 1 and (has_origin or has_unit) and not any(map(is_numeric, cells))


def _find(source: Source) -> Sheet | None:
    sheet = Sheet.find(source, _is_header)
    return sheet if sheet and _has_numbers(sheet) else None


def _has_numbers(sheet: Sheet) -> bool:
    lines = sheet.source.head.split("\n", sheet.header_line + 20)[sheet.header_line :][:20]
    return any(sheet.delimiter in line and re.search(r"\d", line) for line in lines)


def recognises(source: Source) -> bool:
    return _find(source) is not None


def read(source: Source) -> Iterator[Reading]:
    sheet = _find(source)
    assert sheet is not None
    names = _column_names(sheet)
    measures = _measures(sheet, names)
    columns = Columns(sheet, names, [names[index] for index in measures], least=2)
    of_series = [name for name in names if name in RESULT_COLUMNS or name.startswith(PARAM)]
    series_of = columns.getter(of_series)
    used = {"", *_KNOWN, *of_series, *(names[index] for index in measures)}
    left_out = [name for name in names if name not in used]
    run_of = columns.getter(["run"])
    templates: dict[object, Template] = {}
    for line, cells in columns.rows_kept_apart(left_out, of_series):
        origin, series, run = columns.origin(line, cells), series_of(cells), run_of(cells)
        for index, measure in measures.items():
            if (cell := cells[index].lower()) in NOT_MEASURED:
                if cell == "nan":
                    source.warn(line, f"{names[index]!r} is not a number; left out")
                continue
            value, _ = columns.numbers.read_in(line, names[index], cells[index], measure.unit)
            if not source.keeps(line, names[index], value):
                continue
            if (template := templates.get((series, index))) is None:
                if len(templates) >= MOST_CACHED:
                    templates.clear()
                template = templates[series, index] = _template(columns, line, cells, measure)
            yield Reading(template, source.samples(line, template, [value]), line, origin, run)


def _column_names(sheet: Sheet) -> list[str]:
    names = [heading.lower() if heading.lower() in _KNOWN else heading for heading in sheet.header]
    for index, name in enumerate(names):
        if name.lower().startswith(PARAM):
            names[index] = PARAM + name[len(PARAM) :]
            continue
        if (meant := SYNONYMS.get(name.lower())) and meant not in names:
            names[index] = meant
        elif _SETTING.fullmatch(setting := name_and_unit(name)[0]):
            names[index] = PARAM + setting.lower()
        else:
            continue
        sheet.source.warn(sheet.header_line, f"taking the column {name!r} as {names[index]!r}")
    return names


def _measures(sheet: Sheet, names: list[str]) -> dict[int, Measure]:
    source, line = sheet.source, sheet.header_line
    rows = [cells for _, cells in islice(sheet.rows(), _ROWS_THAT_SHOW_NUMBERS)]
    measures = {}
    for index, heading in enumerate(names):
        if not heading or heading in _KNOWN or heading.startswith(PARAM):
            continue
        name, unit = name_and_unit(heading)
        advice = f"call it '{PARAM}{heading}' if it tells series apart"
        cells = [row[index] for row in rows if index < len(row)]
        filled = [cell for cell in cells if cell.lower() not in NOT_MEASURED]
        own_units = [unit_in(cell) for cell in filled]
        if not unit and all(own_units):
            unit = next(filter(None, own_units), "")
        if (
            not guess_direction(unit)
            and not any(map(is_numeric, filled))
            and not (unit and any(own_units))
        ):
            source.warn(line, f"the column {heading!r} has no numbers, and is left out; {advice}")
        elif better := guess_direction(unit, name) or source.hints.better:
            measures[index] = Measure(name, unit, better)
        else:
            cause = f"is lower or higher better for the column {heading!r}? Say so with --better"
            raise source.fault(line, f"{cause}, or {advice}")
    metrics = [measure.metric for measure in measures.values()]
    # As in `put (us)` and `put (MB/s)`, where only the unit tells two columns apart.
    return {
        index: measure._replace(metric=names[index])
        if metrics.count(measure.metric) > 1
        else measure
        for index, measure in measures.items()
    }


def _template(columns: Columns, line: int, cells: list[str], measure: Measure) -> Template:
    fields = columns.result_fields(line, columns.filled(cells)) | measure._asdict()
    if "benchmark" not in fields and "benchmark" not in columns.source.hints.defaults:
        fields |= {"benchmark": measure.metric, "metric": "value"}
    return columns.source.template(line, fields)
