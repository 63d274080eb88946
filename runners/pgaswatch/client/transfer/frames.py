"""Makes a pandas data frame of a query's results. Needs the `data` extra."""

import math
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

import numpy as np
import pandas
from numpy.typing import NDArray

from pgaswatch.documents.result_tables import ResultTable
from pgaswatch.documents.runs import StoredResult


def frame_of(tables: Iterable[ResultTable], ages: Mapping[str, int]) -> pandas.DataFrame:
    """Of the commits in `ages`, oldest first."""
    names, parts = [*StoredResult.model_fields], _gathered(tables)
    if not parts:
        return _typed(pandas.DataFrame(columns=names))
    runs, of_row = parts[0]
    rows = np.argsort(age := -runs["commit"].map(ages).to_numpy(float)[of_row], kind="stable")
    rows = rows[: np.count_nonzero(~np.isnan(age))]
    columns: dict[str, Any] = dict.fromkeys(names)
    # One at a time, since the frame is most of the memory that this takes.
    while parts:
        distinct, of_row = parts.pop()
        used, of_row = np.unique(of_row[rows], return_inverse=True)
        for name, column in _typed(distinct.iloc[used].infer_objects()).items():
            columns[str(name)] = pandas.Series(column.array.take(of_row), dtype=column.dtype)
    return pandas.DataFrame(columns, copy=False)


def _gathered(tables: Iterable[ResultTable]) -> list[tuple[pandas.DataFrame, NDArray[np.intp]]]:
    """Each part of all pages, with the index into it of each result."""
    pages = []
    for table in tables:
        own = {"value": table.values, "samples": table.sample_lists()}
        page = [(pandas.DataFrame(p.distinct, dtype=object), p.of_row) for p in table.parts]
        pages.append([*page, (pandas.DataFrame(own), np.arange(len(table.values)))])
    parts = []
    for alike in zip(*pages, strict=True):
        frames, of_row = zip(*alike, strict=True)
        starts = np.cumsum([0, *map(len, frames[:-1])])
        indices = [own + start for own, start in zip(of_row, starts, strict=True)]
        parts.append((pandas.concat(frames, ignore_index=True), np.concatenate(indices)))
    return parts


def _typed(frame: pandas.DataFrame) -> pandas.DataFrame:
    if "run" in frame:
        frame["date"] = pandas.to_datetime(frame["date"], format="ISO8601", utc=True)
        frame["run"] = frame["run"].map(UUID)
    for name in sorted(set[str]().union(*frame.get("params", ()))):
        frame[f"params.{name}"] = [params.get(name, math.nan) for params in frame["params"]]
    return frame
