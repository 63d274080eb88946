"""Pydantic's validation errors, in the words that a user sees."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from pgaswatch.documents.runs import (
    BYTE_SIZE,
    COMMIT_HASH,
    NUL_FAULT,
    PROJECT_NAME,
    SURROGATE_FAULT,
    WITHOUT_NUL,
)

VARIABLE_NAME = r"^[A-Za-z_][A-Za-z0-9_]*$"
FILE_NAME = r"^[A-Za-z0-9][A-Za-z0-9_.-]*$"
_PATTERNS_IN_WORDS = {
    WITHOUT_NUL: NUL_FAULT,
    PROJECT_NAME: "must start with a letter or digit, and have only letters, digits and . _ + -",
    FILE_NAME: "must start with a letter or digit, and have only letters, digits and . _ -",
    VARIABLE_NAME: "must have only letters, digits and _, and not start with a digit",
    COMMIT_HASH: "must be a commit's hash, of 4 to 64 hexadecimal digits",
    BYTE_SIZE: "must be a whole number of bytes",
}


def field_path(location: Iterable[int | str]) -> str:
    """("results", 0, "unit") becomes "results[0].unit"."""
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.removeprefix(".").encode(errors="backslashreplace").decode()


def cause_of(error: Mapping[str, Any]) -> str:
    if error["type"] == "extra_forbidden":
        return "unknown field"
    if error["type"] == "string_unicode":
        return SURROGATE_FAULT
    if error["type"] == "string_pattern_mismatch":
        return _PATTERNS_IN_WORDS.get(error["ctx"]["pattern"], "does not have the expected form")
    message: str = error["msg"].removeprefix("Value error, ")
    return message[:1].lower() + message[1:]


def first_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    path = field_path(fault["loc"])
    return f"{path}: {cause_of(fault)}" if path else cause_of(fault)
