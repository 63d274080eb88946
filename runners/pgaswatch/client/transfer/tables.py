"""Writes a query's results as CSV, JSON Lines or Parquet, a page at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any, BinaryIO

from pydantic_core import to_json

from pgaswatch.documents.runs import StoredResult, label_hash
from pgaswatch.system.extras import requiring_extra
from pgaswatch.system.text.spreadsheets import guard

_COLUMNS = [
    *("commit", "date", "branch", "machine", "config", "benchmark", "variant", "params"),
    *("ranks", "nodes", "metric", "value", "unit", "better", "status", "message", "samples"),
    *("phases", "levels", "counts", "message_sizes", "check", "control", "oversubscribed", "run"),
    *("denied", "disturbed", "commit_name"),
]
_ROWS_A_GROUP = 20_000


Row = dict[str, Any]
"""A `StoredResult`, as JSON has it."""


def write_json_lines(results: Iterable[Row], output: BinaryIO) -> None:
    names = [name for name in StoredResult.model_fields if name != "commit_name"]
    for row in map(_by_label, results):
        output.write(to_json({name: row[name] for name in names}) + b"\n")


def write_csv(results: Iterable[Row], output: BinaryIO) -> None:
    text = io.TextIOWrapper(output, encoding="utf-8", newline="")
    writer, cells_of = csv.writer(text), itemgetter(*_COLUMNS)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_cell, cells_of(row)) for row in map(_by_label, results))
    text.detach()


def write_parquet(results: Iterable[Row], output: BinaryIO) -> None:
    with requiring_extra("data", "Parquet"):
        import pyarrow as pa
        import pyarrow.parquet as pq

    types: dict[str, pa.DataType] = {
        "date": pa.timestamp("us", "UTC"),
        **dict.fromkeys(("value", "denied"), pa.float64()),
        "samples": pa.list_(pa.float64()),
        **dict.fromkeys(("ranks", "nodes"), pa.int32()),
        **dict.fromkeys(("control", "oversubscribed", "disturbed"), pa.bool_()),
    }
    schema = pa.schema([(column, types.get(column, pa.string())) for column in _COLUMNS])
    rows = map(itemgetter(*_COLUMNS), map(_by_label, results))
    with pq.ParquetWriter(output, schema) as writer:
        while group := list(islice(rows, _ROWS_A_GROUP)):
            columns = [
                [*map(_as_json, column)] if isinstance(column[0], dict) else column
                for column in zip(*group, strict=True)
            ]
            writer.write_table(pa.table([*map(pa.array, columns)], _COLUMNS).cast(schema))


def _by_label(row: Row) -> Row:
    """An invented hash means nothing to a reader, and an import makes it again from the label."""
    if (name := row["commit_name"]) and row["commit"] == _hash_of_label(name):
        row["commit"] = name
    return row


def _as_json(value: dict[str, Any]) -> str:
    return json.dumps(value) if value else "{}"


def _cell(value: object) -> object:
    if type(value) is str:
        return _guarded(value)
    if type(value) in (dict, list):
        return _encode(value) if value else ""
    return value


_hash_of_label, _guarded = lru_cache(maxsize=1_000)(label_hash), lru_cache(maxsize=10_000)(guard)
_encode = json.JSONEncoder(ensure_ascii=False).encode

WRITERS: dict[str, Callable[[Iterable[Row], BinaryIO], None]] = {
    "csv": write_csv,
    "jsonl": write_json_lines,
    "parquet": write_parquet,
}
