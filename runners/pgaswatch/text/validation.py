"""Pydantic's validation errors, in the words that a user sees."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from pgaswatch.documents import NUL_FAULT, SURROGATE_FAULT, WITHOUT_NUL


def field_path(location: Iterable[int | str]) -> str:
    """("results", 0, "unit") becomes "results[0].unit"."""
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.removeprefix(".").encode(errors="backslashreplace").decode()


def cause_of(error: Mapping[str, Any]) -> str:
    if error["type"] == "extra_forbidden":
        return "unknown field"
    if error["type"] == "string_unicode":
        return SURROGATE_FAULT
    if error.get("ctx", {}).get("pattern") == WITHOUT_NUL:
        return NUL_FAULT
    message: str = error["msg"].removeprefix("Value error, ")
    return message[:1].lower() + message[1:]


def first_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    path = field_path(fault["loc"])
    return f"{path}: {cause_of(fault)}" if path else cause_of(fault)
