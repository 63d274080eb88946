"""A spreadsheet saves a cell that spans several rows only in the first of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pgaswatch.client.importing.source import Source

Row = tuple[int, list[str]]


def filled_down(
    source: Source, names: Sequence[str], labels: Sequence[str], rows: Iterable[Row]
) -> Iterator[Row]:
    """Only in rows that could not be read otherwise, since a blank cell may also mean a default.

    `labels` are the columns that say what was measured.
    """
    groups = [["benchmark"], ["commit", "date"]]
    needed = [own for group in groups if (own := [names.index(n) for n in group if n in names])]
    if "benchmark" in source.hints.defaults and "benchmark" in names:
        del needed[0]
    above: list[str] = [""] * len(names)
    # One such row at the very end is as likely to be a total.
    held: tuple[Row, Row] | None = None
    has_merged = False
    for line, cells in rows:
        if held:
            source.warn_once(held[0][0], "a blank cell is taken to be merged with the one above")
            yield held[1]
            held, has_merged = None, True
        if "" in cells and (lacking := [own for own in needed if not any(cells[at] for at in own)]):
            leading = range(next(at for at, cell in enumerate(cells) if cell))
            blank = {*chain(*lacking), *leading}
            if "unit" in names and any(names[at] == "benchmark" for at in blank):
                blank.add(names.index("unit"))
            filled = [
                cell or (above[at] if at in blank and names[at] in labels else "")
                for at, cell in enumerate(cells)
            ]
            if filled != cells and not has_merged:
                held, above = ((line, cells), (line, filled)), filled
                continue
            cells = filled
        above = cells
        yield line, cells
    if held:
        yield held[0]
