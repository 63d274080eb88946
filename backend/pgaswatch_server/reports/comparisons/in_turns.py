"""Compares stored runs, and lets launches that were taken in turns outrank them."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import MAX_RESULTS
from pgaswatch.job_documents import Comparison, SeriesName, SeriesVerdict
from pgaswatch_server.alerts.grouping.findings import key_of
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import PageRequest
from pgaswatch_server.reports.comparisons.ends import Chosen
from pgaswatch_server.reports.comparisons.schemas import ComparisonPage, HeatCell, StoredComparison
from pgaswatch_server.reports.comparisons.service import compare
from pgaswatch_server.reports.comparisons.uploaded import Verdicts, take_over

EVERYTHING = PageRequest(limit=2 * MAX_RESULTS)


def compare_chosen(session: Session, chosen: Chosen, paging: PageRequest) -> ComparisonPage:
    if not chosen.in_turns:
        return compare(session, chosen.base, chosen.head, paging)
    page = compare(session, chosen.base, chosen.head, EVERYTHING)
    place = {"machine": chosen.head.series.machine, "config": chosen.head.series.config}
    there = select(Series).filter_by(project_id=chosen.head.commit.project_id, **place)
    known = {key_of_series(series): series for series in session.scalars(there)}
    verdicts: Verdicts = {key_of(each.series): each for each in page.items}
    newer: list[Comparison] = [
        StoredComparison(**dict(each) | place, series_id=series.id if series else None)
        for key, each in chosen.in_turns.items()
        if not ((series := known.get(key)) and series.muted)
    ]
    take_over(verdicts, newer)

    # They also decide what unlike machines left open.
    left, rescued = (
        Counter(page.not_compared),
        len(verdicts.keys() & known.keys()) - len(page.items),
    )
    for reason in ("unlike", "unmeasured", "disturbed"):
        taken = min(left[reason], rescued)
        left[reason], rescued = left[reason] - taken, rescued - taken
    rows = sorted(verdicts.values(), key=_mildness)
    return page.model_copy(
        update={
            **dict(paging.slice(rows, lambda row: row)),
            "verdicts": Counter(row.verdict for row in rows),
            "not_compared": +left,
            "unlike_machines": page.unlike_machines if left["unlike"] else [],
            "cells": _cells(rows),
        }
    )


def key_of_series(series: Series) -> str:
    return key_of(SeriesName.model_validate(series, from_attributes=True))


def _mildness(row: Comparison) -> tuple[int, float]:
    return get_args(SeriesVerdict).index(row.verdict), -abs(row.slowdown or 0)


def _cells(worst_first: Sequence[Comparison]) -> list[HeatCell]:
    counts = Counter((row.series.benchmark, row.series.ranks) for row in worst_first)
    worst = {(row.series.benchmark, row.series.ranks): row for row in reversed(worst_first)}
    return [
        HeatCell(**dict(worst[cell]) | dict(worst[cell].series), series_count=counts[cell])
        for cell in sorted(counts)
    ]
