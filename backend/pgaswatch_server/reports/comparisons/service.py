"""Pairs the series of two commits, and judges each pair."""

import math
from collections import Counter
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Integer, any_, literal, select
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session

from pgaswatch.job_documents import SeriesVerdict
from pgaswatch.statistics.model.differences import differences
from pgaswatch.statistics.model.launches import Integers
from pgaswatch_server.platform.core.database import as_dicts
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import PageRequest
from pgaswatch_server.reports.comparisons.coverage import account_for_the_rest
from pgaswatch_server.reports.comparisons.launches import NAME, Launches, Selection
from pgaswatch_server.reports.comparisons.likeness import Unlike, drop_unlike_launches
from pgaswatch_server.reports.comparisons.schemas import ComparisonPage

_WORST_FIRST: tuple[SeriesVerdict, ...] = get_args(SeriesVerdict)
_LARGEST_LOGARITHM = 200
_NAME_FIELDS = [column.key for column in NAME]


class _Judged(NamedTuple):
    series_id: int
    benchmark: str
    ranks: int
    verdict: str
    launches: int = 0
    base: float = math.nan
    head: float = math.nan
    size: float = 0
    margin: float = math.nan
    message: str | None = None

    def slowdown(self, margins: int = 0) -> float | None:
        logarithm = self.size + margins * self.margin if margins else self.size
        if self.verdict == "broke" or math.isnan(logarithm):
            return None
        return math.expm1(min(logarithm, _LARGEST_LOGARITHM))

    def values(self) -> dict[str, float | None]:
        sides = {"base": self.base, "head": self.head}
        return {side: None if math.isnan(value) else value for side, value in sides.items()}


# Thousands of series are judged and few are shown, so they stay in columns until then.
_Table = NDArray[Any]
_ROW = np.dtype(
    [
        (name, kind if kind in (int, float) else object)
        for name, kind in _Judged.__annotations__.items()
    ]
)


def compare(
    session: Session, base: Selection, head: Selection, paging: PageRequest
) -> ComparisonPage:
    alike = base.series == head.series
    old, new = (Launches(session, selection, by_name=not alike) for selection in (base, head))
    # Two configs are meant to differ.
    unlike = drop_unlike_launches(old, new) if alike else Unlike()
    compared = _timed_at_both(old, new)
    coverage = account_for_the_rest(session, old, new, compared, alike, unlike.keys)
    broken = [_Judged(verdict="broke", **breakage._asdict()) for breakage in coverage.broken]
    judged = np.concatenate([np.array(broken, _ROW), _timings(old, new, *compared)])
    cells = _cells(judged)
    page = paging.slice(range(len(judged)), lambda index: _Judged(*judged.item(index)))
    ids = literal([row.series_id for row in [*page.items, *cells]], ARRAY(Integer))
    shown = select(Series.id, *NAME, Series.machine, Series.config, Series.unit, Series.better)
    series = {row["id"]: row for row in as_dicts(session, shown.where(Series.id == any_(ids)))}
    return ComparisonPage.model_validate(
        {
            "items": [_comparison(row, series[row.series_id]) for row in page.items],
            "next": page.next,
            "base": base.commit,
            "head": head.commit,
            "verdicts": Counter(judged["verdict"].tolist()),
            "not_compared": coverage.omitted,
            "unlike_machines": unlike.machines,
            "cells": [_cell(row, count, series[row.series_id]) for row, count in cells.items()],
        }
    )


def _timed_at_both(old: Launches, new: Launches) -> tuple[Integers, Integers]:
    """Each such series' index on either side."""
    in_old, in_new = np.flatnonzero(old.is_comparable), np.flatnonzero(new.is_comparable)
    if not len(in_old) or not len(in_new):
        return in_old[:0], in_new[:0]
    _, of_old, of_new = np.intersect1d(
        old.keys[in_old], new.keys[in_new], assume_unique=True, return_indices=True
    )
    return in_old[of_old], in_new[of_new]


def _timings(old: Launches, new: Launches, in_old: Integers, in_new: Integers) -> _Table:
    """Worst first."""
    if not len(in_new):
        return np.empty(0, _ROW)
    base, head = old.side(in_old), new.side(in_new)
    found = differences(base, head)
    columns = {
        "series_id": new.ids[in_new],
        "benchmark": new.benchmarks[in_new],
        "ranks": new.ranks[in_new],
        "verdict": np.array(found.verdicts, object),
        "launches": np.minimum(base.launches, head.launches).astype(int),
        "base": old.medians(in_old),
        "head": new.medians(in_new),
        "size": found.size,
        "margin": found.margin,
    }
    severity = np.fromiter(map(_WORST_FIRST.index, found.verdicts), int)
    order = np.lexsort((columns["series_id"], -np.abs(found.size), severity))
    table = np.empty(len(order), _ROW)
    for field, column in columns.items():
        table[field] = column[order]
    return table


def _comparison(judged: _Judged, series: dict[str, Any]) -> dict[str, Any]:
    return {
        "series": {field: series[field] for field in _NAME_FIELDS},
        **{field: series[field] for field in ("machine", "config", "unit", "better")},
        "series_id": judged.series_id,
        "verdict": judged.verdict,
        "launches": judged.launches,
        **judged.values(),
        "slowdown": judged.slowdown(),
        "low": judged.slowdown(-1),
        "high": judged.slowdown(1),
        "message": judged.message,
    }


def _cells(worst_first: _Table) -> dict[_Judged, int]:
    """The worst series of each benchmark and rank count, and how many series it stands for."""
    cells = list(zip(worst_first["benchmark"].tolist(), worst_first["ranks"].tolist(), strict=True))
    counts = Counter(cells)
    first_row = dict(zip(reversed(cells), reversed(range(len(cells))), strict=True))
    return {_Judged(*worst_first.item(first_row[cell])): counts[cell] for cell in sorted(counts)}


def _cell(worst: _Judged, count: int, series: dict[str, Any]) -> dict[str, Any]:
    return {
        **{field: series[field] for field in ("benchmark", "ranks", "metric", "unit", "better")},
        **worst.values(),
        "verdict": worst.verdict,
        "slowdown": worst.slowdown(),
        "series_count": count,
    }
