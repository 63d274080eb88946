"""CSV and TSV with a row a sample. Rows of one series and one origin make one result."""

from collections.abc import Iterator

from pgaswatch.client.importing.columns import (
    MOST_CACHED,
    ORIGIN_COLUMNS,
    PARAM,
    RESULT_COLUMNS,
    Columns,
)
from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.numbers import NOT_MEASURED
from pgaswatch.client.importing.readings import Reading, Template
from pgaswatch.client.importing.sheets import Sheet
from pgaswatch.client.importing.source import Source

NAME = "CSV or TSV (benchmark, value, unit)"

_REQUIRED = ("benchmark", "value", "unit")
_SERIES = {*RESULT_COLUMNS, "metric", "unit", "better"}
_KNOWN = {*_SERIES, *ORIGIN_COLUMNS, "value", "samples", "run", "commit_name"}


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
    names = _column_names(sheet)
    columns = Columns(sheet, names, ["value"], least=max(map(names.index, _REQUIRED)) + 1)
    of_series = [name for name in names if name in _SERIES or name.startswith(PARAM)]
    series_of = columns.getter(of_series)
    left_out = [name for name in names if name and name not in _KNOWN and name not in of_series]
    value_of, unit_of, samples_of, status_of, run_of = (
        columns.getter([name]) for name in ("value", "unit", "samples", "status", "run")
    )
    templates: dict[object, Template] = {}
    for line, cells in columns.rows_kept_apart(left_out, of_series):
        values: object = None
        unit = unit_of(cells)
        if listed := samples_of(cells):
            values = columns.json(line, "samples", listed)
        elif (text := value_of(cells)).lower() not in NOT_MEASURED:
            value, unit = columns.numbers.read_in(line, "value", text, unit)
            values = [value]
        elif not status_of(cells):
            source.warn(line, "this row has no value; left out")
            continue
        if (template := templates.get(series := (series_of(cells), unit))) is None:
            if len(templates) >= MOST_CACHED:
                templates.clear()
            template = templates[series] = _template(
                columns, line, columns.filled(cells) | {"unit": unit}
            )
        samples = source.samples(line, template, values)
        yield Reading(template, samples, line, columns.origin(line, cells), run_of(cells))


def _column_names(sheet: Sheet) -> list[str]:
    source, line = sheet.source, sheet.header_line
    names = [heading if heading.startswith(PARAM) else heading.lower() for heading in sheet.header]
    if missing := [column for column in _REQUIRED if column not in names]:
        raise source.fault(line, f"the header has no column {missing[0]!r}")
    for name in filter(None, names):
        if name not in _KNOWN and not name.startswith(PARAM):
            advice = f"call it '{PARAM}{name}' if it tells series apart"
            source.warn(line, f"the column {name!r} is left out; {advice}")
    return names


def _template(columns: Columns, line: int, row: dict[str, str]) -> Template:
    unit, name = row.get("unit", ""), row.get("metric") or row.get("benchmark", "")
    fields = columns.result_fields(line, row)
    better = row.get("better", "").lower() or direction(columns.source, line, unit, name)
    measure = {"metric": row.get("metric", "value"), "unit": unit, "better": better}
    return columns.source.template(line, fields | measure)
