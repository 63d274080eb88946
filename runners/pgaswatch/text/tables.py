"""Tables for a terminal and for Markdown, in which any text stays text."""

import re
from collections.abc import Sequence

from pgaswatch.text.decoding import printable

Rows = Sequence[Sequence[str]]
"""The first holds the headings."""


def plain_table(rows: Rows) -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def markdown_table(rows: Rows, numeric: Sequence[int] = ()) -> list[str]:
    lines = ["| " + " | ".join(map(in_markdown, row)) + " |" for row in rows]
    if lines:
        rules = ("--:" if column in numeric else "---" for column in range(len(rows[0])))
        lines.insert(1, f"|{'|'.join(rules)}|")
    return lines


def in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#@!$]", r"\\\g<0>", printable(text))
