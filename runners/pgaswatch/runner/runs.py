"""Turns what a batch measured, or a build that failed, into the server's runs."""

from collections.abc import Sequence
from datetime import datetime, timezone
from itertools import groupby
from uuid import uuid4, uuid5

from pydantic import JsonValue

from pgaswatch.batch.outcome import BatchOutcome
from pgaswatch.batch.plan import Launch, Plan, Subject
from pgaswatch.documents import Commit, Run, last_of_each_series
from pgaswatch.runner.fingerprint import fingerprint
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.suite.build import Program
from pgaswatch.suite.launch import failure_result


def runs_of(config: RunnerConfig, plan: Plan, outcome: BatchOutcome) -> list[Run]:
    """The same documents each time, ids included, so the server stores none of them twice."""
    if plan.purpose != "sweep" or outcome.started is None:
        return []
    runs = []
    for turn, grouped in groupby(outcome.measurements, key=lambda it: it.launching.turn):
        measurements = list(grouped)
        subject = plan.subjects[plan.order[turn]]
        compiler = {"compiler": subject.compiler} if subject.compiler else {}
        # A user's command may print the same series whatever rank count it is given.
        if results := last_of_each_series(it for each in measurements for it in each.results):
            run = Run(
                id=uuid5(plan.id, str(turn)),
                **config.model_dump(include={"project", "machine", "config"}),
                branch=subject.branch,
                commit=subject.commit,
                started_at=measurements[0].launching.at,
                environment={**outcome.started.machine, **plan.settings, **compiler},
                context={
                    "host": outcome.started.host,
                    "runtime_libraries": _runtime_libraries(subject),
                    "node_hours": sum(it.seconds for it in measurements) * plan.nodes / 3_600,
                },
                runtime=subject.runtime,
                dependencies=subject.dependencies,
                batch=plan.id,
                results=results,
            )
            runs.append(run)
    return runs


def unbuilt_run(
    config: RunnerConfig, commit: Commit, branch: str, failures: Sequence[tuple[Launch, str]]
) -> Run:
    """It says nothing of the machine: the node that builds is not the one that measures."""
    return Run(
        id=uuid4(),
        **config.model_dump(include={"project", "machine", "config"}),
        branch=branch,
        commit=commit,
        started_at=datetime.now(timezone.utc),
        environment=fingerprint(config),
        results=[
            failure_result(launch.benchmark, variant, launch.ranks, "failed", message, launch.nodes)
            for launch, message in failures
            for variant in launch.variants
        ],
    )


def _runtime_libraries(subject: Subject) -> JsonValue:
    programs = [it for it in subject.programs.values() if isinstance(it, Program)]
    return [*sorted({str(path) for program in programs for path in program.runtime_libraries})]
