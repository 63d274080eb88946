"""One launch as a JSON object of somebody's own shape. Its fields are known by their names."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.headings import SYNONYMS, name_and_unit
from pgaswatch.client.importing.numbers import Numbers
from pgaswatch.client.importing.readings import ORIGIN_TEXTS, Origin, Reading
from pgaswatch.client.importing.source import NoResultError, ReadingError, Source

NAME = "a JSON object with a commit or date, and measurements"
FIELDS = ("value", "params", "benchmark", "variant", "ranks", "nodes", "date", *ORIGIN_TEXTS)

_MEANINGS = {
    **{field: field for field in FIELDS},
    **SYNONYMS,
    **dict.fromkeys(("measurements", "metrics", "results", "timings"), "value"),
    **dict.fromkeys(("parameters", "argv", "args", "arguments"), "params"),
    **dict.fromkeys(("host", "hostname"), "machine"),
}
# These are as often the version or the name of something else.
_WEAK = {"version", "release", "tag", "name", "test", "hash", "day"}
_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_UNITS = {"seconds": "s", "sec": "s"}

_Found = dict[str, Any]
"""By path, such as "metadata.commit"."""


def recognises(source: Source) -> bool:
    if not _START.search(source.head):
        return False
    try:
        meanings = _meanings(source, _flattened(source))
    except ReadingError:
        # So that the fault is named.
        return True
    return bool(source.hints.fields) or ("value" in meanings and len(meanings) > 1)


def read(source: Source) -> Iterator[Reading]:
    try:
        found = _flattened(source)
    except ReadingError as error:
        raise NoResultError(str(error), error.cause, error.line) from None
    meanings = _meanings(source, found)
    for field, paths in meanings.items():
        if missing := [path for path in paths if path not in found]:
            raise source.fault(None, f"--field {field}: there is no {missing[0]!r}")
        if len(paths) > 1 and field not in ("value", "params"):
            options = " or ".join(f"--field {field}={path}" for path in paths)
            raise source.fault(None, f"which is the {field}? Say so with {options}")
    if "value" not in meanings:
        raise source.fault(None, "which field was measured? Say so with --field value=PATH")
    _explain(source, found, meanings)
    texts = {
        field: str(found[paths[0]])
        for field, paths in meanings.items()
        if field not in ("value", "params") and found[paths[0]] not in (None, "")
    }
    date = Dates(source).read(None, texts.pop("date")) if "date" in texts else None
    origin = Origin(date=date, **{field: texts.pop(field, None) for field in ORIGIN_TEXTS})
    values = _leaves(found, meanings["value"])
    numbers = Numbers(source, ",", [value for value in values.values() if isinstance(value, str)])
    series: dict[str, Any] = {**texts, "params": _params(found, meanings.get("params", []))}
    series |= {key: numbers.read_whole(1, key, texts[key]) for key in {"ranks", "nodes"} & {*texts}}
    for path, value in values.items():
        name, unit = name_and_unit(path.rpartition(".")[2])
        listed = [
            each for each in (value if isinstance(value, list) else [value]) if each is not None
        ]
        read = [numbers.read_in(1, path, str(each), _UNITS.get(unit, unit)) for each in listed]
        if samples := [sample for sample, _ in read if source.keeps(None, repr(path), sample)]:
            unit, is_named = read[0][1], "benchmark" in {**series, **source.hints.defaults}
            names = {"metric": name} if is_named else {"benchmark": name, "metric": "value"}
            better = direction(source, None, unit, name)
            yield source.reading(
                None, origin, **series, **names, unit=unit, better=better, samples=samples
            )


def _flattened(source: Source) -> _Found:
    def walk(value: Mapping[str, Any], start: str) -> Iterator[tuple[str, Any]]:
        for key, each in value.items():
            yield start + key, each
            if isinstance(each, dict):
                yield from walk(each, f"{start}{key}.")

    return dict(walk(source.json_value(), ""))


def _meanings(source: Source, found: _Found) -> dict[str, list[str]]:
    """The paths that may hold each field. What the user has named goes first."""
    named = {field: list(paths) for field, paths in source.hints.fields.items()}
    taken = [path for paths in named.values() for path in paths]
    strong, weak = dict[str, list[str]](), dict[str, list[str]]()
    for path, value in found.items():
        key = path.rpartition(".")[2].lower()
        field = _MEANINGS.get(key)
        is_whole = field in ("value", "params")
        if (
            field
            and not _is_within(path, taken)
            and (is_whole or not isinstance(value, dict | list))
        ):
            (weak if key in _WEAK else strong).setdefault(field, []).append(path)
            taken.append(path)
    return weak | strong | named


def _is_within(path: str, others: list[str]) -> bool:
    return f"{path}.".startswith(tuple([f"{other}." for other in others]))


def _leaves(found: _Found, paths: list[str]) -> _Found:
    return {
        path: value
        for path, value in found.items()
        if _is_within(path, paths) and not isinstance(value, dict)
    }


def _params(found: _Found, paths: list[str]) -> dict[str, Any]:
    return {
        path.rpartition(".")[2]: " ".join(map(str, value)) if isinstance(value, list) else value
        for path, value in _leaves(found, paths).items()
        if value not in (None, [])
    }


def _explain(source: Source, found: _Found, meanings: Mapping[str, list[str]]) -> None:
    used = [path for paths in meanings.values() for path in paths]
    for field, paths in meanings.items():
        source.warn_once(None, f"taking {' and '.join(paths)} as the {field}")
    for path, value in found.items():
        if not isinstance(value, dict) and not _is_within(path, used):
            advice = f"give --field params={path} if it tells series apart"
            source.warn_once(None, f"{path!r} is left out; {advice}")
