"""Handles the results of a new run that differ from their series in name, unit or direction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.system.text.units import conversion_factor
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.runs import OriginalResult, Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.ingest.series_registry import KnownSeries
from pgaswatch_server.results.ingest.uploads import Upload
from pgaswatch_server.results.runs.originals import put_back, set_aside


def differing_results(upload: Upload, series: KnownSeries) -> dict[int, int]:
    """For the index of each, the id of the series in which it counts."""
    described = zip(upload.digests, upload.results["unit"], upload.results["better"], strict=True)
    return {
        index: series.stored_as[digest].joined_to or series.ids[digest]
        for index, (digest, unit, better) in enumerate(described)
        if series.stored_as[digest] != (unit, better, None)
    }


def convert_results(
    session: Session,
    run_id: int,
    upload: Upload,
    series_ids: Sequence[int],
    differing: Mapping[int, int],
    any_direction: bool,
) -> None:
    """The results are stored as sent. Refuses those that cannot count in their series."""
    units, directions = upload.results["unit"], upload.results["better"]
    query = select(Series).where(Series.id == any_of(differing.values()))
    targets = {target.id: target for target in session.scalars(query)}
    by_description = defaultdict(list)
    for index, target_id in differing.items():
        _check(index, units[index], directions[index], targets[target_id], any_direction)
        by_description[units[index], directions[index]].append(series_ids[index])
    for sent_with, ids in by_description.items():
        set_aside(session, (Result.run_id == run_id) & (Result.series_id == any_of(ids)), sent_with)
    put_back(session, OriginalResult.run_id == run_id)


def _check(index: int, unit: str, better: str, series: Series, any_direction: bool) -> None:
    stored = f"with which series {series.id} ({series.benchmark} {series.metric}) is stored"
    if conversion_factor(unit, series.unit) is None:
        raise InvalidError(
            f"results[{index}].unit",
            f"'{unit}' contradicts '{series.unit}', {stored}, and cannot be converted to it",
        )
    # Once a person has said which way is better, what a script says no longer matters.
    if better != series.better and not (any_direction or series.uncorrected_better):
        raise InvalidError(
            f"results[{index}].better",
            f"'{better}' contradicts '{series.better}', {stored}. If '{better}' is "
            f"right, correct the direction with `pgaswatch direction {better} --series "
            f"{series.id}`, or with `better` in PATCH /series/{series.id}/settings",
        )
