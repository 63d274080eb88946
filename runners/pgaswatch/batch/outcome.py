"""What a batch measured, however it ended. Reading it again gives the same."""

from dataclasses import dataclass
from datetime import datetime, timezone

from pgaswatch.batch.folder import (
    STOPPED_FROM_OUTSIDE,
    BatchFolder,
    Ended,
    Launched,
    Launching,
    Started,
)
from pgaswatch.batch.suite.commands import Command, salvage_command
from pgaswatch.batch.suite.launch import salvage
from pgaswatch.batch.suite.placement import LaunchRecord, read_records
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.experiments.samples_by_series import Observation, Step


@dataclass(frozen=True)
class Measurement:
    launching: Launching
    ended_at: datetime
    results: list[Result]
    records: list[LaunchRecord]
    is_whole: bool = True
    setup_error: str | None = None

    @property
    def seconds(self) -> float:
        return max((self.ended_at - self.launching.at).total_seconds(), 0)


@dataclass(frozen=True)
class BatchOutcome:
    started: Started | None
    measurements: list[Measurement]
    cut_short: str | None
    node_hours: float

    @property
    def observations(self) -> list[Observation]:
        return [
            (Step(measurement.launching.build, measurement.launching.launch), measurement.results)
            for measurement in self.measurements
            if measurement.is_whole
        ]


def read_outcome(folder: BatchFolder) -> BatchOutcome:
    events = folder.events()
    if not events or not isinstance(started := events[0], Started):
        return BatchOutcome(None, [], "it never started", 0)
    last = events[-1]
    measurements = []
    for event, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(event, Launching) and isinstance(following, Launched):
            error = following.setup_error
            measurements.append(
                Measurement(
                    event, following.at, following.results, following.records, setup_error=error
                )
            )
        elif isinstance(event, Launching):
            measurements.append(_salvaged(folder, event))
    ended_at = max([last.at, *(measurement.ended_at for measurement in measurements)])
    node_hours = (ended_at - started.at).total_seconds() * folder.plan.nodes / 3_600
    cut_short = last.cut_short if isinstance(last, Ended) else "it ended without recording why"
    return BatchOutcome(started, measurements, cut_short, max(node_hours, 0))


def was_interrupted(folder: BatchFolder) -> bool:
    """By a signal or a cancellation, and not by its own time limit."""
    return folder.is_asked_to_stop or read_outcome(folder).cut_short == STOPPED_FROM_OUTSIDE


def _salvaged(folder: BatchFolder, launching: Launching) -> Measurement:
    """The timings that the last launch printed before the batch was ended."""
    wanted, logs = folder.plan.launches[launching.launch], folder.logs_of(launching)
    program = folder.plan.program(launching.build, wanted)
    if isinstance(program, Command):
        results = salvage_command(program, wanted.ranks, wanted.nodes, logs)
    else:
        results = salvage(program, wanted.ranks, wanted.nodes, logs)
    written = (
        datetime.fromtimestamp(file.stat().st_mtime, timezone.utc) for file in logs.glob("*")
    )
    return Measurement(
        launching,
        max([launching.at, *written]),
        [result.model_copy(update={"control": wanted.control}) for result in results],
        read_records(logs),
        is_whole=False,
    )
