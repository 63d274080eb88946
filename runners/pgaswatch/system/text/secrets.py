"""The secrets that this process knows. All that a runner logs, spools or sends is masked here."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel

from pgaswatch.documents.runs import Status
from pgaswatch.system.text.redaction import Redaction

Model = TypeVar("Model", bound=BaseModel)

# Fields that the operator, git or the protocol chose. The server needs them as they are.
_VERBATIM = frozenset(
    {"id", "key", "batch", "run_ids", "project", "machine", "config", "agent", "request"}
    | {"name", "main_branch", "branch", "commit", "commits", "releases", "base", "head"}
    | {
        "good",
        "bad",
        "good_commit",
        "bad_commit",
        "skipped",
        "measured",
        "started_at",
        "reproducer",
    }
    | {"better", "verdict", "state", "kinds", "profiler"}
)
_NAMES = frozenset({"benchmark", "variant", "params", "metric", "unit", "environment", "hosts"})
# Anyone may choose the keys within these.
_FREE_FORM = frozenset({"params", "check", "environment", "context", "runtime", "dependencies"})
# A mask may be longer than its secret, and a text that was cut to its limit must still fit.
_SHORTEST_LIMIT = 2_000

_known = Redaction()


def learn_secrets(
    configured: Mapping[str, str],
    scripts: Iterable[str] = (),
    loaded: Mapping[str, str | None] | None = None,
) -> None:
    """Those of a config, of this process's environment, and of the modules `loaded` on top."""
    of_modules = {name: value for name, value in (loaded or {}).items() if value}
    _known.learn({**os.environ, **of_modules}, configured, scripts)


def mask(text: str) -> str:
    """Call it before a text is cut, since a part of a secret cannot be recognised."""
    return _known.in_text(text)


def mask_json(document: bytes) -> bytes:
    if not _known.is_active:
        return document
    return json.dumps(_masked(json.loads(document)), separators=(",", ":")).encode()


def mask_model(document: Model) -> Model:
    return document.model_validate_json(mask_json(document.model_dump_json().encode()))


def _masked(value: Any, is_name: bool = False, is_free_form: bool = False) -> Any:
    if isinstance(value, str):
        masked = _known.in_name(value) if is_name else mask(value)
        return masked[: max(len(value), _SHORTEST_LIMIT)]
    if isinstance(value, list):
        return [_masked(item, is_name, is_free_form) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {}
    for key, item in value.items():
        is_fixed = key in _VERBATIM or (key == "status" and item in get_args(Status))
        if is_free_form or not is_fixed:
            item = _masked(item, is_name or key in _NAMES, is_free_form or key in _FREE_FORM)
        fields[_known.in_name(key) if is_free_form else key] = item
    return fields
