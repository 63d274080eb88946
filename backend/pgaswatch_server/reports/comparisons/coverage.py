"""Accounts for each series that lacks a timing at one of the commits: it broke, or is counted."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.experiments.coverage import (
    LAUNCH_METRIC,
    NO_LONGER_REPORTED,
    Omission,
    Outcome,
    is_breakage,
    omission,
)
from pgaswatch.statistics.model.launches import Integers
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.reports.comparisons.launches import Launches


class Breakage(NamedTuple):
    series_id: int
    benchmark: str
    ranks: int
    base: float
    """NaN if the base has no timing."""
    message: str


@dataclass
class Coverage:
    broken: list[Breakage] = field(default_factory=list)
    """Failures come before the series that vanished, which they may explain."""
    omitted: Counter[Omission] = field(default_factory=Counter)


def account_for_the_rest(
    session: Session,
    old: Launches,
    new: Launches,
    compared: tuple[Integers, Integers],
    alike: bool,
    unlike: Collection[object],
) -> Coverage:
    """`alike` is false for two configs, which need not measure the same series.

    `unlike` holds the keys of those that were timed on unlike machines.
    """
    in_old, in_new = _others(old, compared[0]), _others(new, compared[1])
    coverage = Coverage()
    if not in_old and not in_new:
        return coverage
    old_faults, new_faults = _faults(session, old), _faults(session, new)
    worked = {
        (old.place(index)[0], old.benchmarks[index], old.ranks[index])
        for index in (np.flatnonzero(old.outcomes > Outcome.FAILED).tolist() if new_faults else [])
    }
    for key in in_new | in_old:
        base = Outcome(old.outcomes[in_old[key]]) if key in in_old else Outcome.ABSENT
        head = Outcome(new.outcomes[in_new[key]]) if key in in_new else Outcome.ABSENT
        side, index = (new, in_new[key]) if key in in_new else (old, in_old[key])
        series_id, place = int(side.ids[index]), side.place(index)
        benchmark, ranks = side.benchmarks[index], int(side.ranks[index])
        is_measured = place in old.places & new.places if alike else key in in_new
        fails_newly = head == Outcome.FAILED and base != Outcome.FAILED
        unit = new_faults[series_id].unit if series_id in new_faults else ""
        if side.muted[index] or (key in in_old and old.muted[in_old[key]]):
            coverage.omitted["muted"] += 1
        elif side.controls[index] or (key in in_old and old.controls[in_old[key]]):
            coverage.omitted["control"] += 1
        elif key in unlike:
            coverage.omitted["unlike"] += 1
        elif not is_measured:
            coverage.omitted["unmeasured"] += 1
        elif (base.worked and is_breakage(head, unit)) or (
            fails_newly and (place[0], benchmark, ranks) in worked
        ):
            was_timed = base.worked and old.is_comparable[in_old[key]]
            value = float(old.medians(np.array([in_old[key]]))[0]) if was_timed else np.nan
            message = new_faults[series_id].message if head else NO_LONGER_REPORTED
            coverage.broken.append(Breakage(series_id, benchmark, ranks, value, message))
        elif head or old_faults[series_id].metric != LAUNCH_METRIC:
            coverage.omitted[omission(base, head)] += 1
    return coverage


class _Fault(NamedTuple):
    metric: str
    unit: str
    message: str


def _others(launches: Launches, compared: Integers) -> dict[object, int]:
    indices = np.delete(np.arange(len(launches.keys)), compared)
    return dict(zip(launches.keys[indices].tolist(), indices.tolist(), strict=True))


def _faults(session: Session, launches: Launches) -> dict[int, _Fault]:
    """For each series with a result that is not ok. A failure replaces an `unsupported`."""
    query = select(Series.id, Series.metric, Series.unit, Result.details["message"].as_string())
    query = query.join_from(Result, Series).where(*launches.conditions, Result.status != "ok")
    rows = session.execute(query.order_by(Result.status != "unsupported", Result.run_id))
    return {series_id: _Fault(*fault) for series_id, *fault in rows}
