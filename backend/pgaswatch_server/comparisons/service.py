"""Pairs the series of two commits. Controls, and timings with too few cores, are left out."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import numpy as np
from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import SeriesVerdict
from pgaswatch_server.commits.models import Commit
from pgaswatch_server.comparisons.schemas import ComparisonPage
from pgaswatch_server.runs.models import HAS_FAILED, Result, Run
from pgaswatch_server.series.filters import SeriesFilter
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.differences import Side, differences
from pgaswatch_server.web.paging import PageRequest

_WORST_FIRST: dict[str, int] = {it: rank for rank, it in enumerate(get_args(SeriesVerdict))}
_LARGEST_LOGARITHM = 200
_NAME = (Series.benchmark, Series.variant, Series.params, Series.ranks, Series.nodes, Series.metric)


@dataclass(frozen=True)
class Selection:
    commit: Commit
    series: SeriesFilter


class _Judged(NamedTuple):
    series_id: int
    benchmark: str
    ranks: int
    verdict: str
    launches: int = 0
    base: float | None = None
    head: float | None = None
    size: float = 0
    margin: float = math.nan
    message: str | None = None

    def slowdown(self, margins: int = 0) -> float | None:
        logarithm = self.size + margins * self.margin if margins else self.size
        if self.verdict == "broke" or math.isnan(logarithm):
            return None
        return math.expm1(min(logarithm, _LARGEST_LOGARITHM))


def compare(
    session: Session, base: Selection, head: Selection, paging: PageRequest
) -> ComparisonPage:
    old, new = (_Launches(session, it, base.series != head.series) for it in (base, head))
    judged = [*_breakages(session, old, new), *_timings(old, new)]
    judged.sort(key=lambda it: (_WORST_FIRST[it.verdict], -abs(it.size), it.series_id))
    page = paging.slice(judged, lambda it: it)
    shown = select(Series.id, *_NAME, Series.machine, Series.config, Series.unit, Series.better)
    shown = shown.where(Series.id.in_([it.series_id for it in page.items]))
    series = {row["id"]: row for row in session.execute(shown).mappings()}
    return ComparisonPage.model_validate(
        {
            "items": [_comparison(it, series[it.series_id]) for it in page.items],
            "next": page.next,
            "base": base.commit,
            "head": head.commit,
            "verdicts": Counter(it.verdict for it in judged),
            "cells": _cells(judged),
        }
    )


class _Launches:
    """One commit's timings. Across configs, a series is known by its name and not by its id."""

    def __init__(self, session: Session, chosen: Selection, by_name: bool) -> None:
        name = func.concat_ws("\n", Series.machine, *(cast(it, Text) for it in _NAME), Series.unit)
        runs = session.scalars(select(Run.id).where(Run.commit_id == chosen.commit.id)).all()
        self.of_commit = [Result.run_id.in_(runs), ~Result.control, ~Series.muted]
        self.of_commit += chosen.series.conditions()
        columns: list[Any] = [
            name if by_name else Series.id,
            Series.id,
            Series.benchmark,
            Series.ranks,
        ]
        columns += [Series.better == "lower", Series.noise, Result.value]
        query = select(*(func.array_agg(it) for it in columns)).join_from(Result, Series)
        query = query.where(*self.of_commit, Result.value > 0, ~Result.oversubscribed)
        keys, ids, benchmarks, ranks, lower, noise, values = (
            it or [] for it in session.execute(query).one()
        )
        self.keys, first, series_of = np.unique(keys, return_index=True, return_inverse=True)
        self.names = [(ids[it], benchmarks[it], ranks[it]) for it in first.tolist()]
        self.signs = np.where(np.array(lower, bool)[first], 1, -1)
        self.noise = np.array(noise, float)[first]
        self.counts = np.bincount(series_of, minlength=len(first))
        self._series_of = series_of
        self._badness = np.log(values) * self.signs[series_of]

    def side(self, chosen: Any) -> Side:
        series_of, counts = self._series_of, self.counts
        ordered = self._badness[np.lexsort((self._badness, series_of))]
        starts = counts.cumsum() - counts
        means = np.bincount(series_of, self._badness) / counts
        return Side(
            level=(ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2])[chosen] / 2,
            best=ordered[starts][chosen],
            worst=ordered[starts + counts - 1][chosen],
            launches=counts[chosen].astype(float),
            squares=np.bincount(series_of, (self._badness - means[series_of]) ** 2)[chosen],
            noise=self.noise[chosen],
        )


def _timings(old: _Launches, new: _Launches) -> list[_Judged]:
    if not len(old.keys) or not len(new.keys):
        return []
    _, in_old, in_new = np.intersect1d(old.keys, new.keys, assume_unique=True, return_indices=True)
    base, head = old.side(in_old), new.side(in_new)
    found = differences(base, head)
    columns = (
        np.minimum(base.launches, head.launches).astype(int),
        np.exp(base.level * old.signs[in_old]),
        np.exp(head.level * new.signs[in_new]),
        found.size,
        found.margin,
    )
    rows = zip(in_new.tolist(), found.verdicts, *(it.tolist() for it in columns), strict=True)
    return [_Judged._make((*new.names[index], *rest, None)) for index, *rest in rows]


def _breakages(session: Session, old: _Launches, new: _Launches) -> list[_Judged]:
    """What only fails at the head, where the base had timings and no such fault."""
    launch = (Series.machine, Series.benchmark, Series.variant, Series.ranks, Series.metric)
    failures = select(Series.id, Result.details["message"].as_string(), *launch)
    failures = failures.join_from(Result, Series).where(HAS_FAILED)
    if not (failed := session.execute(failures.where(*new.of_commit)).all()):
        return []
    already = {tuple(row[2:]) for row in session.execute(failures.where(*old.of_commit))}
    worked = {name[1:] for name in old.names}
    works = {name[0] for name in new.names}
    return list(
        {
            row.id: _Judged(row.id, row.benchmark, row.ranks, "broke", message=row[1])
            for row in failed
            if tuple(row[2:]) not in already
            and (row.benchmark, row.ranks) in worked
            and row.id not in works
        }.values()
    )


def _comparison(judged: _Judged, series: Any) -> dict[str, Any]:
    return {
        "series": {column.key: series[column.key] for column in _NAME},
        **{key: series[key] for key in ("machine", "config", "unit", "better")},
        "series_id": judged.series_id,
        "verdict": judged.verdict,
        "launches": judged.launches,
        "base": judged.base,
        "head": judged.head,
        "slowdown": judged.slowdown(),
        "low": judged.slowdown(-1),
        "high": judged.slowdown(1),
        "message": judged.message,
    }


def _cells(worst_first: list[_Judged]) -> list[dict[str, Any]]:
    counts = Counter((it.benchmark, it.ranks) for it in worst_first)
    worst = {(it.benchmark, it.ranks): it for it in reversed(worst_first)}
    return [
        {"benchmark": it.benchmark, "ranks": it.ranks, "series_count": counts[cell]}
        | {"verdict": it.verdict, "slowdown": it.slowdown()}
        for cell, it in sorted(worst.items())
    ]
