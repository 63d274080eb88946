"""Tables for a terminal and for Markdown, in which any text stays text."""

import re
from collections.abc import Sequence

from pgaswatch.system.text.decoding import printable

Rows = Sequence[Sequence[str]]
"""The first holds the headings."""

_MENTION_OR_LINK = re.compile(
    r"@|#(?=\w)|[!$&~](?=\d)|%(?=[\w\"])|:(?=//)|(?<![^\W_])www(?=\.)"
    r"|\b(?:mailto|tel|xmpp):|\bGH(?=-\d)",
    re.IGNORECASE,
)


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
    inline = re.sub(r"[\\`*_\[\]<>|&~#@!$]", r"\\\g<0>", without_mentions(text).strip())
    # At the start of a line, these would begin a list or a rule.
    return re.sub(r"^(\d*)([-+=.)])(?=[-= ])", r"\1\\\2", inline)


def without_mentions(text: str) -> str:
    """On one line, with a zero-width space in whatever a forge or a chat would ping or link.

    They look for those after they have read the Markdown, so a backslash does not stop them.
    """
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", printable(text))
