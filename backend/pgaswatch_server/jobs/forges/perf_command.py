"""The words of a `/perf` comment."""

import re
from typing import Any

from pydantic import ValidationError

from pgaswatch.errors import InputError
from pgaswatch.job_documents import JobRequest
from pgaswatch.system.text.validation import first_error

_LISTS = {"variant": "variants", "ranks": "ranks"}
_SINGLE = {"size": "size", "machine": "machine", "config": "config", "commit": "head"}


def words_of(comment: str) -> list[str] | None:
    """None unless the comment begins with the command, so that a quotation asks for nothing."""
    first, *others = comment.lstrip("\r\n").partition("\n")[0].split() or [""]
    return others if first == "/perf" and not comment.startswith(("    ", "\t")) else None


def fields_of(words: list[str]) -> dict[str, Any]:
    """Those of a job's request. Whether a runner offers them is for the runner to say."""
    fields: dict[str, Any] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            fields.setdefault("families", []).extend(word.split(","))
        elif key in _LISTS:
            fields.setdefault(_LISTS[key], []).extend(value.split(","))
        elif key in _SINGLE:
            fields[_SINGLE[key]] = value
        else:
            raise InputError(f"'{key[:40]}' is none of {', '.join([*_LISTS, *_SINGLE])}")
    if not all(re.fullmatch("[0-9]{1,9}", count) for count in fields.get("ranks", [])):
        raise InputError("ranks must be counts, such as ranks=2,64")
    if "ranks" in fields:
        fields["ranks"] = map(int, fields["ranks"])
    for name in fields.keys() & {"families", *_LISTS.values()}:
        fields[name] = sorted(set(fields[name]))
    return fields


def require_valid(fields: dict[str, Any]) -> None:
    try:
        JobRequest.model_validate({"kind": "compare", "project": "any", "machine": "any"} | fields)
    except ValidationError as error:
        raise InputError(first_error(error)) from None
