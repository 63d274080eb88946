"""Finds the table in a CSV or TSV file, under whatever title rows."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from pgaswatch.client.importing.source import Source
from pgaswatch.system.text.spreadsheets import unguard

_DELIMITERS = "\t;,"
_MOST_TITLE_ROWS = 200


@dataclass(frozen=True)
class Sheet:
    source: Source
    delimiter: str
    header_line: int
    header: list[str]

    @classmethod
    def find(cls, source: Source, is_header: Callable[[list[str]], bool]) -> "Sheet | None":
        lines = source.head.split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]
        for number, line in enumerate(lines, start=1):
            for delimiter in _DELIMITERS:
                try:
                    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                except csv.Error:
                    continue
                if is_header(header := [_tidy(cell) for cell in cells]):
                    return cls(source, delimiter, number, header)
        return None

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each with its first line's number. Blank rows and repeated headers are left out."""
        is_plain = True

        def blocks() -> Iterator[io.StringIO]:
            nonlocal is_plain
            for _, block in self.source.numbered_blocks():
                is_plain = is_plain and block.isascii() and "'" not in block
                yield io.StringIO(block)

        body = islice(chain.from_iterable(blocks()), self.header_line, None)
        reader = csv.reader(body, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = self.header_line + 1
        try:
            for raw in reader:
                cells = list(map(str.strip if is_plain else _tidy, raw))
                if any(cells) and cells != self.header:
                    yield line, cells
                line = self.header_line + reader.line_num + 1
        except csv.Error as error:
            raise self.source.fault(line, f"a quoted cell is broken ({error})") from None


def _tidy(cell: str) -> str:
    """Files that were joined have a byte-order mark in the middle."""
    if cell.isascii() and "'" not in cell:
        return cell.strip()
    return unguard(unicodedata.normalize("NFC", cell).removeprefix("\ufeff").strip())
