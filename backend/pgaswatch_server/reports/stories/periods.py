"""Cuts a story at its steps, and says what each did to the curve."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pgaswatch.statistics.constants import SAME_LEVEL
from pgaswatch.statistics.history.growth import (
    FEWEST_POINTS,
    LEAST_SPAN,
    SURE,
    Growth,
    Law,
    fit_growth,
    has_enough_points,
)
from pgaswatch.statistics.model.launches import Floats
from pgaswatch_server.reports.stories.schemas import Period, StoryRow, StoryStep

_WORDS: dict[Law, str] = {"falling": "falling as 1/ranks", "square root": "square-root"}
# Of a median, against a mean.
_ERROR_OF_A_MEDIAN = math.sqrt(math.pi / 2)
# For a row that has no two commits in one period.
_ASSUMED_NOISE = 0.05


def periods_of(rows: Sequence[StoryRow], names: Sequence[str]) -> list[Period]:
    """`names` are those of the commits."""
    starts = sorted({0, *(step.column for row in rows for step in row.steps)})
    spans = list(pairwise([*starts, len(names)])) if rows else []
    # One point for each rank count: that on the fewest nodes.
    curve = list({row.series.ranks: row for row in reversed(rows)}.values())[::-1]
    noise = [_noise(row, spans) for row in curve]
    periods: list[Period] = []
    earlier = None
    for span in spans:
        ranks, values, errors = _points(curve, noise, span)
        growth = fit_growth(ranks, values, errors)
        growth = growth if growth and growth.probability >= SURE else None
        change = earlier and growth and _change_of_growth(earlier, growth)
        step = _step(rows, span[0])
        periods.append(
            Period(
                first=span[0],
                last=span[1] - 1,
                law=growth.law if growth else None,
                probability=growth.probability if growth else None,
                growth=_in_words(growth, ranks),
                began=step and f"Since {names[span[0]]}: {step}.{change or ''}",
                alert_ids=sorted(
                    {each.alert_id for row in rows for each in row.steps if each.column == span[0]}
                ),
                changes_growth=bool(change),
            )
        )
        earlier = growth
    return periods


def _logs(row: StoryRow, span: tuple[int, int]) -> Floats:
    own = (cell for cell in row.cells if span[0] <= cell.column < span[1])
    return np.log([cell.value for cell in own if cell.had_its_cores and cell.value > 0])


def _noise(row: StoryRow, spans: Sequence[tuple[int, int]]) -> float:
    """The deviation of one commit, from the gaps between neighbours."""
    gaps = np.concatenate([np.abs(np.diff(_logs(row, span))) for span in spans])
    return float(np.median(gaps)) / 0.954 if len(gaps) > 2 else _ASSUMED_NOISE


def _points(curve: Sequence[StoryRow], noise: Sequence[float], span: tuple[int, int]) -> Floats:
    """Ranks, values and their relative errors, each as a row."""
    points = [
        (row.series.ranks, math.exp(np.median(logs)), _ERROR_OF_A_MEDIAN * own / len(logs) ** 0.5)
        for row, own in zip(curve, noise, strict=True)
        if len(logs := _logs(row, span))
    ]
    return np.array(points, float).reshape(-1, 3).T


def _step(rows: Sequence[StoryRow], column: int) -> str | None:
    moved = {at: step for at, row in enumerate(rows) for step in row.steps if step.column == column}
    if not moved:
        return None
    counts = list(dict.fromkeys(rows[at].series.ranks for at in moved))
    if len(counts) == 1:
        where = f"at {_ranks(counts[0])}"
    elif len(moved) == len(rows) - min(moved):
        where = f"from {_ranks(counts[0])} up"
    else:
        where = f"at {', '.join(map(str, counts[:-1]))} and {_ranks(counts[-1])}"
    near, far = moved[min(moved)], moved[max(moved)]
    if math.isclose(_size(near), _size(far), rel_tol=SAME_LEVEL):
        return f"{near.change} {where}"
    return f"{near.change} {where}, and {far.change} at {_ranks(counts[-1])}"


def _size(step: StoryStep) -> float:
    return math.log(step.after) - math.log(step.before) if step.before and step.after else math.inf


def _ranks(count: int) -> str:
    return f"{count} rank{'s' * (count > 1)}"


def _change_of_growth(before: Growth, after: Growth) -> str | None:
    both = before.probability * after.probability
    if before.law == after.law or both < SURE:
        return None
    old, new = (_WORDS.get(growth.law, growth.law) for growth in (before, after))
    return f" Its growth went from {old} to {new} ({_sureness(both)})."


def _in_words(growth: Growth | None, ranks: Floats) -> str:
    if growth:
        return f"{_WORDS.get(growth.law, growth.law)} ({_sureness(growth.probability)})"
    if has_enough_points(ranks):
        return "unclear: no one law fits clearly best"
    return f"not fitted: that takes {FEWEST_POINTS} rank counts that span {LEAST_SPAN}×"


def _sureness(probability: float) -> str:
    return f"{min(math.floor(100 * probability), 99)}% sure"
