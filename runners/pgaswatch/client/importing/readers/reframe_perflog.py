"""ReFrame's perflogs. Since 4.0 they have a header, and before that a line for each variable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.readers.reframe import Variable
from pgaswatch.client.importing.readings import Origin, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "ReFrame perflog"

_HEADER = re.compile(r"(?=.*job_completion_time).*_value([|,;\t]).*_unit\b")
_OLD_ROW = re.compile(r"[^|]*\|reframe \d[^|]*\|.*\|ref=")
_OLD_REFERENCE = re.compile(r"ref=\S* \(l=([^,]*), u=([^)]*)\)")
_INFO = re.compile(
    r"(?P<name>.+?)(?: /[0-9a-f]{8})? (?:on|@) ?(?P<system>[^\s+]+)(?:(?: using |\+)(?P<env>\S+))?"
)
_FACT = re.compile(r"(?:^|[|,])(num_tasks|num_procs|num_nodes)=(\d{1,9})(?=$|[|,])")
_ROW = re.compile(r".*[|,;\t]")
_NULL = ("", "None", "null", "<undefined>")


@dataclass(frozen=True)
class _Row:
    cells: dict[str, str]
    variables: dict[str, tuple[str, str, str, str]]
    """Each one's value, unit, lower threshold and upper threshold."""


def recognises(source: Source) -> bool:
    return source.has_line("job_completion_time", _HEADER) or source.has_line("|ref=", _OLD_ROW)


def read(source: Source) -> Iterator[Reading]:
    header: list[str] = []
    delimiter, last_cells = "|", set[str]()
    for line in source.lines(_ROW):
        if "job_completion_time" in line.text and (found := _HEADER.match(line.text)):
            delimiter = found[1]
            header = line.text.split(delimiter)
        elif _OLD_ROW.match(line.text):
            # With no line end, a unit or a tag is known to be whole only if a row above had it.
            last_cell = line.text.rpartition("|")[2]
            is_whole = not source.is_unfinished(line.number) or last_cell in last_cells
            last_cells.add(last_cell)
            yield from _readings(source, line, _old_row(line) if is_whole else None)
        elif header and delimiter in line.text:
            yield from _readings(source, line, _row(header, line.text.split(delimiter)))
        elif "|" in line.text:
            yield from _readings(source, line, None)


def _row(header: list[str], cells: list[str]) -> _Row | None:
    if len(cells) != len(header):
        return None
    row = dict(zip(header, cells, strict=True))
    names = [column.removesuffix("_value") for column in header if column.endswith("_value")]
    variables = {
        row.get("perf_var", name) if name == "perf" else name: (
            row[f"{name}_value"],
            row[f"{name}_unit"],
            row.get(f"{name}_lower_thres", ""),
            row.get(f"{name}_upper_thres", ""),
        )
        for name in names
        if f"{name}_unit" in row
    }
    return _Row({column: cell for column, cell in row.items() if cell not in _NULL}, variables)


def _old_row(line: Line) -> _Row | None:
    """By default the unit follows the reference. Some sites put it between it and the value."""
    cells = line.text.split("|")
    at = next(index for index, cell in enumerate(cells) if cell.startswith("ref="))
    reference = _OLD_REFERENCE.fullmatch(cells[at])
    if "=" in cells[at - 1]:
        figure, unit = cells[at - 1], "".join(cells[at + 1 : at + 2])
    else:
        figure, unit = cells[at - 2], cells[at - 1]
    if not (reference and "=" in figure):
        return None
    name, _, value = figure.rpartition("=")
    facts = dict(_FACT.findall(line.text))
    facts |= {"job_completion_time": cells[0], "info": cells[2]}
    return _Row(facts, {name: (value, unit, reference[1], reference[2])})


def _readings(source: Source, line: Line, row: _Row | None) -> Iterator[Reading]:
    cells = row.cells if row else {}
    ended = cells.get("job_completion_time") or cells.get("job_completion_time_unix")
    date = Dates(source).read_if_clear(line.number, ended)
    if row is None or date is None:
        source.warn(line.number, "this row is cut off, garbled or undated; left out")
        return
    info = _INFO.fullmatch(cells.get("info", ""))
    said = info.groupdict() if info else {}
    name = cells.get("display_name") or said.get("name") or cells.get("name")
    machine = ":".join(cells[key] for key in ("system", "partition") if key in cells)
    ranks = _count(cells.get("num_tasks") or cells.get("num_procs", ""))
    if ranks is None:
        source.require_ranks(line.number, name or "")
    nodes = cells["job_nodelist"].count(",") + 1 if "job_nodelist" in cells else None
    for metric, (text, unit, lower, upper) in row.variables.items():
        if (value := _number(text)) is None:
            source.warn(line.number, f"{name!r} has no value for {metric!r}; left out")
        elif source.keeps(line.number, metric, value):
            unit = "" if unit in _NULL else unit
            variable = Variable(
                name=metric, unit=unit, thres_lower=_number(lower), thres_upper=_number(upper)
            )
            yield source.figure(
                line.number,
                variable.measure(source, line.number),
                value,
                Origin(date=date, machine=said.get("system") or machine or None),
                benchmark=name,
                variant=cells.get("environ") or said.get("env"),
                ranks=ranks,
                nodes=nodes or _count(cells.get("num_nodes", "")),
            )


def _count(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[1-9][0-9]{0,8}", text) else None


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
