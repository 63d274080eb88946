"""Pydantic's validation errors, in the words that a user sees."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError


def field_path(location: Iterable[int | str]) -> str:
    """("results", 0, "unit") becomes "results[0].unit"."""
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.removeprefix(".").encode(errors="backslashreplace").decode()


def cause_of(error: Mapping[str, Any]) -> str:
    if error["type"] == "extra_forbidden":
        return "unknown field"
    message: str = error["msg"].removeprefix("Value error, ")
    return message[:1].lower() + message[1:]


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    path = field_path(fault["loc"])
    return f"{path}: {cause_of(fault)}" if path else cause_of(fault)
