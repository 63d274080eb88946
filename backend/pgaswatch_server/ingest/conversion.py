"""Handles the results of a new run that differ from their series in name, unit or direction."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch.text.units import conversion_factor
from pgaswatch_server.core.database import any_of
from pgaswatch_server.core.errors import InvalidError
from pgaswatch_server.ingest.series_registry import KnownSeries
from pgaswatch_server.models.runs import OriginalResult, Result
from pgaswatch_server.models.series import Series
from pgaswatch_server.runs.originals import put_back, set_aside


def convert_results(
    session: Session,
    run_id: int,
    results: Sequence[documents.Result],
    series: Sequence[KnownSeries],
    any_direction: bool,
) -> None:
    """The results are stored as sent. Refuses those that cannot count in their series."""
    differing = {
        index: known.joined_to or known.id
        for index, (result, known) in enumerate(zip(results, series, strict=True))
        if known.joined_to or result.unit != known.unit or result.better != known.better
    }
    if not differing:
        return
    query = select(Series).where(Series.id == any_of(differing.values()))
    targets = {target.id: target for target in session.scalars(query)}
    by_description = defaultdict(list)
    for index, target_id in differing.items():
        _check(index, results[index], targets[target_id], any_direction)
        by_description[results[index].unit, results[index].better].append(series[index].id)
    for sent_with, ids in by_description.items():
        set_aside(session, (Result.run_id == run_id) & (Result.series_id == any_of(ids)), sent_with)
    put_back(session, OriginalResult.run_id == run_id)


def _check(index: int, result: documents.Result, series: Series, any_direction: bool) -> None:
    stored = f"with which series {series.id} ({series.benchmark} {series.metric}) is stored"
    if conversion_factor(result.unit, series.unit) is None:
        raise InvalidError(
            f"results[{index}].unit",
            f"'{result.unit}' contradicts '{series.unit}', {stored}, and cannot be converted to it",
        )
    # Once a person has said which way is better, what a script says no longer matters.
    if result.better != series.better and not (any_direction or series.uncorrected_better):
        raise InvalidError(
            f"results[{index}].better",
            f"'{result.better}' contradicts '{series.better}', {stored}. If '{result.better}' is "
            f"right, correct the direction with `pgaswatch direction {result.better} --series "
            f"{series.id}`, or with `better` in PATCH /series/{series.id}/settings",
        )
