"""Pages of whole runs by column. PostgreSQL gathers each column, and no float becomes text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch.documents.result_tables import Part, ResultTable
from pgaswatch_server.platform.core.database import any_of, as_dicts, binary_row
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.reports.exports.results import Selection, facts_of_runs
from pgaswatch_server.results.ingest.uploads import DEFAULTS
from pgaswatch_server.results.runs.queries import result_columns

_NUMBERS_A_PAGE, _NUMBERS_A_ROW = 600_000, 10
_COLUMNS = result_columns(Result.__table__)
_OF_SERIES = [Series.machine, Series.config, *(c for c in _COLUMNS if c.name in Series.__table__.c)]
_FLAGS = [Result.control, Result.oversubscribed, Result.disturbed]
# JSON has no raw control character.
_SEPARATOR = "\x1e"
_OF_DETAILS = {name: DEFAULTS[name] for name in DEFAULTS.keys() - {c.name for c in _COLUMNS}}


def result_table(session: Session, selection: Selection, cursor: str | None) -> ResultTable:
    size = func.cardinality(Result.samples)
    runs, has_more = selection.first_runs(
        session, int(cursor or -1) + 1, func.sum(size + _NUMBERS_A_ROW), _NUMBERS_A_PAGE
    )
    numbers = [Result.run_id, Result.position, Result.series_id, size]
    gathered = select(
        func.string_agg(func.array_send(Result.samples), b""),
        func.string_agg(func.float8send(func.coalesce(Result.value, np.nan)), b""),
        func.string_agg(func.concat_ws(" ", Result.status, *_FLAGS, Result.details), _SEPARATOR),
        *(func.string_agg(func.int4send(column), b"") for column in numbers),
    )
    arrays, values, outcomes, *rest = binary_row(session, selection.of(gathered, runs))
    run_ids, positions, series_ids, sizes = (np.frombuffer(each or b"", ">i4") for each in rest)
    order = np.lexsort((positions, run_ids))
    series = select(Series.id, *_OF_SERIES).where(Series.id == any_of({*series_ids.tolist()}))
    parts = [
        _part(facts_of_runs(session, set(runs)), run_ids[order]),
        _part({row.pop("id"): row for row in as_dicts(session, series)}, series_ids[order]),
        _outcomes(outcomes.split(_SEPARATOR) if outcomes else [], order),
    ]
    return ResultTable(
        parts,
        np.frombuffer(values or b"", ">f8")[order].astype(float),
        *_samples(arrays or b"", sizes.astype(np.intp), order),
        str(runs[-1]) if has_more else None,
    )


def _part(by_id: dict[int, dict[str, Any]], ids: NDArray[Any]) -> Part:
    distinct, of_row = np.unique(ids, return_inverse=True)
    return Part([by_id[each] for each in distinct.tolist()], of_row)


def _outcomes(rows: list[str], order: NDArray[np.intp]) -> Part:
    index = {row: at for at, row in enumerate(dict.fromkeys(rows))}
    of_row = np.fromiter(map(index.__getitem__, rows), np.intp, len(rows))
    return Part([_outcome(*row.split(" ", 1 + len(_FLAGS))) for row in index], of_row[order])


def _outcome(status: str, *words: str) -> dict[str, Any]:
    flags = {flag.key: word == "t" for flag, word in zip(_FLAGS, words, strict=False)}
    details = from_json(words[-1]) if len(words) > len(_FLAGS) else None
    return {**_OF_DETAILS, "status": status, **flags, **(details or {})}


def _samples(
    arrays: bytes, sizes: NDArray[np.intp], order: NDArray[np.intp]
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """In words of 4 bytes, an array has a header of 5, or 3 if empty, and 1 + 2 for a sample."""
    words = np.where(sizes > 0, 5 + 3 * sizes, 3)
    firsts = (words.cumsum() - words + 6)[order]
    bounds = np.append(0, sizes[order].cumsum())
    places = np.repeat(firsts - 3 * bounds[:-1], sizes[order]) + 3 * np.arange(bounds[-1])
    at_each_word = np.ndarray(max(len(arrays) // 4 - 1, 0), ">f8", arrays, strides=4)
    return at_each_word[places].astype(float), bounds
