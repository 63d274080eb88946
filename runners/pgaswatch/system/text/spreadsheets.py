"""Keeps a spreadsheet from running a cell's text as a formula."""

import re

# Text that looks guarded already gets another apostrophe, so that removing one is always right.
_RUNNABLE = re.compile(r"'*(?:\s*[-=+@]|[\t\r\n])")


def guard(text: str) -> str:
    return f"'{text}" if _RUNNABLE.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RUNNABLE.match(cell) else cell
