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
from pgaswatch_server.comparisons.launches import NAME, Launches, Selection
from pgaswatch_server.comparisons.schemas import ComparisonPage
from pgaswatch_server.core.database import as_dicts
from pgaswatch_server.models.runs import HAS_FAILED, Result
from pgaswatch_server.models.series import Series
from pgaswatch_server.statistics.differences import differences
from pgaswatch_server.web.paging import PageRequest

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
    old, new = (
        Launches(session, selection, base.series != head.series) for selection in (base, head)
    )
    judged = _timings(old, new)
    if broken := _breakages(session, old, new):
        judged = np.concatenate([np.array(broken, _ROW), judged])
    page = paging.slice(range(len(judged)), lambda index: _Judged(*judged.item(index)))
    ids = literal([row.series_id for row in page.items], ARRAY(Integer))
    shown = select(Series.id, *NAME, Series.machine, Series.config, Series.unit, Series.better)
    series = {row["id"]: row for row in as_dicts(session, shown.where(Series.id == any_(ids)))}
    return ComparisonPage.model_validate(
        {
            "items": [_comparison(row, series[row.series_id]) for row in page.items],
            "next": page.next,
            "base": base.commit,
            "head": head.commit,
            "verdicts": Counter(judged["verdict"].tolist()),
            "cells": _cells(judged),
        }
    )


def _timings(old: Launches, new: Launches) -> _Table:
    """Worst first."""
    if not len(old.keys) or not len(new.keys):
        return np.empty(0, _ROW)
    _, in_old, in_new = np.intersect1d(old.keys, new.keys, assume_unique=True, return_indices=True)
    base, head = old.side(in_old), new.side(in_new)
    found = differences(base, head)
    columns = {
        "series_id": new.ids[in_new],
        "benchmark": new.benchmarks[in_new],
        "ranks": new.ranks[in_new],
        "verdict": np.array(found.verdicts, object),
        "launches": np.minimum(base.launches, head.launches).astype(int),
        "base": np.exp(base.median * old.signs[in_old]),
        "head": np.exp(head.median * new.signs[in_new]),
        "size": found.size,
        "margin": found.margin,
    }
    severity = np.fromiter(map(_WORST_FIRST.index, found.verdicts), int)
    order = np.lexsort((columns["series_id"], -np.abs(found.size), severity))
    table = np.empty(len(order), _ROW)
    for field, column in columns.items():
        table[field] = column[order]
    return table


def _breakages(session: Session, old: Launches, new: Launches) -> list[_Judged]:
    """Series that fail in every launch at the head, but had timings and no failure at the base."""
    launch = (Series.machine, Series.benchmark, Series.variant, Series.ranks, Series.metric)
    failures = select(Series.id, Result.details["message"].as_string(), *launch)
    failures = failures.join_from(Result, Series).where(HAS_FAILED).order_by(Series.id)
    if not (failed := session.execute(failures.where(*new.conditions)).all()):
        return []
    already = {tuple(row[2:]) for row in session.execute(failures.where(*old.conditions))}
    worked = set(zip(old.benchmarks, old.ranks.tolist(), strict=True))
    # A disturbed launch has no timing to judge, but it shows that the commit works.
    works = set(
        session.scalars(
            select(Series.id).join(Result).where(*new.conditions, Result.status == "ok")
        )
    )
    broken = {
        row.id: _Judged(row.id, row.benchmark, row.ranks, "broke", message=row[1])
        for row in failed
        if tuple(row[2:]) not in already
        and (row.benchmark, row.ranks) in worked
        and row.id not in works
    }
    return list(broken.values())


def _comparison(judged: _Judged, series: dict[str, Any]) -> dict[str, Any]:
    is_broken = judged.verdict == "broke"
    return {
        "series": {field: series[field] for field in _NAME_FIELDS},
        **{field: series[field] for field in ("machine", "config", "unit", "better")},
        "series_id": judged.series_id,
        "verdict": judged.verdict,
        "launches": judged.launches,
        "base": None if is_broken else judged.base,
        "head": None if is_broken else judged.head,
        "slowdown": judged.slowdown(),
        "low": judged.slowdown(-1),
        "high": judged.slowdown(1),
        "message": judged.message,
    }


def _cells(worst_first: _Table) -> list[dict[str, Any]]:
    cells = list(zip(worst_first["benchmark"].tolist(), worst_first["ranks"].tolist(), strict=True))
    counts = Counter(cells)
    first_row = dict(zip(reversed(cells), reversed(range(len(cells))), strict=True))
    worst = (_Judged(*worst_first.item(first_row[cell])) for cell in sorted(counts))
    return [
        {"benchmark": row.benchmark, "ranks": row.ranks, "verdict": row.verdict}
        | {"series_count": counts[row.benchmark, row.ranks], "slowdown": row.slowdown()}
        for row in worst
    ]
