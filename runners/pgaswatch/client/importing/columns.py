"""The columns that say which series and origin a table's row belongs to."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from operator import itemgetter
from typing import Any

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.merged_cells import filled_down
from pgaswatch.client.importing.numbers import Numbers
from pgaswatch.client.importing.readings import ORIGIN_TEXTS, Origin
from pgaswatch.client.importing.sheets import Sheet
from pgaswatch.client.importing.source import Line

PARAM = "params."
ORIGIN_COLUMNS = (*ORIGIN_TEXTS, "date")
_TEXTS = ("benchmark", "variant", "status", "message")
_COUNTS = ("ranks", "nodes")
_FLAGS = ("control", "oversubscribed", "disturbed")
_OBJECTS = ("params", "phases", "levels", "counts", "message_sizes", "check")
RESULT_COLUMNS = (*_TEXTS, *_COUNTS, *_FLAGS, *_OBJECTS, "denied")
_LABELS = (*ORIGIN_COLUMNS, *_COUNTS, "benchmark", "variant", "metric", "unit")
MOST_CACHED = 50_000
# Columns in which the samples of one series are expected to differ.
_OF_A_SAMPLE = re.compile(
    r"(?:iter(?:ation)?|rep(?:eat|etition)?|trial|sample|launch|run|job|row)s?[ _]?(?:id|no)?"
    r"|id|index|notes?|comments?|remarks?|min|max|std(?:[ _]?dev)?|error|commit_name",
    re.IGNORECASE,
)


class Columns:
    def __init__(self, sheet: Sheet, names: list[str], values: Collection[str], least: int) -> None:
        """`values` names the columns of measurements, and a row has at least `least` cells."""
        self.source, self.names = sheet.source, names
        self._sheet, self._least = sheet, least
        for name in filter(None, names):
            if names.count(name) > 1:
                raise self.source.fault(
                    sheet.header_line, f"the header has the column {name!r} twice"
                )
        self.numbers = Numbers(
            self.source, sheet.delimiter, (cell.text for cell in self._cells_of(values))
        )
        self._dates = Dates(self.source, self._cells_of(["date"]))
        self._origin_cells = self.getter(ORIGIN_COLUMNS)
        self._origins: dict[object, Origin] = {}

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each has a cell for every column."""
        labels = [name for name in self.names if name in _LABELS or name.startswith(PARAM)]
        return filled_down(self.source, self.names, labels, self._whole_rows())

    def _whole_rows(self) -> Iterator[tuple[int, list[str]]]:
        source, width = self.source, len(self.names)
        for line, cells in self._sheet.rows():
            if len(cells) == width:
                yield line, cells
            elif len(cells) == 1 or cells[0].startswith("#"):
                source.warn(line, "not a row of the table; left out")
            elif any(cells[width:]):
                advice = "quote a cell that holds the separator, such as a decimal comma"
                raise source.fault(line, f"{len(cells)} cells under a header of {width}; {advice}")
            elif len(cells) < width and source.is_unfinished(line):
                raise source.fault(line, "the file ends in the middle of this row")
            elif len(cells) < self._least:
                raise source.fault(line, f"{len(cells)} cells under a header of {width}")
            else:
                yield line, (cells + [""] * width)[:width]

    def rows_kept_apart(
        self, left_out: Collection[str], key: Collection[str]
    ) -> Iterator[tuple[int, list[str]]]:
        """Refuses rows that only a left-out column tells apart, since they would be one result."""
        watched = [name for name in left_out if not _OF_A_SAMPLE.fullmatch(name)]
        if not watched:
            yield from self.rows()
            return
        key_of, firsts = self.getter([*key, *ORIGIN_COLUMNS, "run"]), dict[object, list[str]]()
        for line, cells in self.rows():
            if len(firsts) >= MOST_CACHED:
                firsts.clear()
            first = firsts.setdefault(key_of(cells), cells)
            for name in watched:
                if first[at := self.names.index(name)] != cells[at]:
                    raise self.source.fault(
                        line,
                        f"only the column {name!r} tells this row from an earlier one. Call it "
                        f"'ranks' or '{PARAM}{name}' if it tells series apart, or else remove it",
                    )
            yield line, cells

    def getter(self, wanted: Collection[str]) -> Callable[[list[str]], Any]:
        """Takes those of these columns that the table has from a row, as a key."""
        indices = [index for index, name in enumerate(self.names) if name in wanted]
        return itemgetter(*indices) if indices else lambda _cells: ""

    def filled(self, cells: list[str]) -> dict[str, str]:
        return {name: cell for name, cell in zip(self.names, cells, strict=True) if cell and name}

    def origin(self, line: int, cells: list[str]) -> Origin:
        if (origin := self._origins.get(key := self._origin_cells(cells))) is None:
            row = self.filled(cells)
            commit = row.get("commit", "")
            if "E+" in commit and commit[0].isdigit():
                cause = f"a spreadsheet has turned the commit into {commit!r}"
                raise self.source.fault(line, cause)
            date = self._dates.read(line, row["date"]) if "date" in row else None
            texts = {name: row.get(name) for name in ORIGIN_TEXTS}
            origin = self._origins[key] = Origin(date=date, **texts)
        return origin

    def result_fields(self, line: int, row: dict[str, str]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        own_params = {}
        for column, cell in row.items():
            if column in _TEXTS:
                fields[column] = cell
            elif column in _COUNTS:
                fields[column] = self.numbers.read_whole(line, column, cell)
            elif column in _FLAGS:
                fields[column] = _flag(cell)
            elif column in _OBJECTS:
                fields[column] = self.json(line, column, cell)
            elif column == "denied":
                fields[column] = self.numbers.read(line, column, cell)
            elif column.startswith(PARAM):
                own_params[column.removeprefix(PARAM)] = self.numbers.read_param(line, cell)
        if isinstance(params := fields.get("params", {}), dict):
            fields["params"] = params | own_params
        return fields

    def json(self, line: int, column: str, text: str) -> object:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise self.source.fault(line, f"{column}: {text[:60]!r} is not JSON") from None

    def _cells_of(self, wanted: Collection[str]) -> Iterator[Line]:
        indices = [index for index, name in enumerate(self.names) if name in wanted]
        for line, cells in self._sheet.rows():
            yield from (Line(line, cells[index]) for index in indices if index < len(cells))


def _flag(text: str) -> bool | str:
    """Other text stays, for the result's validation to refuse."""
    known = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    return known.get(text.lower(), text)
