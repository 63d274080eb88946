"""Turns what a batch measured, or a build that failed, into the server's runs."""

from collections.abc import Collection, Sequence
from datetime import datetime, timezone
from itertools import groupby
from uuid import uuid4, uuid5

from pydantic import JsonValue

from pgaswatch.batch.outcome import BatchOutcome, Measurement
from pgaswatch.batch.plan import BuiltCommit, Launch, Plan
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.launch import failure_result
from pgaswatch.documents.runs import DEFAULTS_KEY, HOSTS_KEY, Commit, Run, last_of_each_series
from pgaswatch.measuring.config.fingerprint import fingerprint
from pgaswatch.measuring.config.settings import RunnerConfig

_LAUNCH_FIELDS = {"program", "ranks", "nodes"}


def runs_of(config: RunnerConfig, plan: Plan, outcome: BatchOutcome) -> list[Run]:
    """The same documents each time, ids included, so the server stores none of them twice."""
    if plan.purpose != "sweep" or outcome.started is None:
        return []
    runs = []
    for turn, grouped in groupby(
        outcome.measurements, key=lambda measurement: measurement.launching.turn
    ):
        build, by_config = plan.builds[plan.order[turn]], _by_config(plan, list(grouped))
        for name, (measurements, seconds) in by_config.items():
            own = build.under(name)
            compiler = {"compiler": own.compiler} if own.compiler else {}
            # A user's command may print the same series whatever rank count it is given.
            results = last_of_each_series(
                result for each in measurements for result in each.results
            )
            if not results:
                continue
            run = Run(
                id=uuid5(plan.id, f"{turn} {name}" if name else str(turn)),
                project=config.project,
                machine=config.machine,
                config=name or config.whole.config,
                branch=build.branch,
                commit=build.commit,
                started_at=measurements[0].launching.at,
                environment={**outcome.started.machine, **plan.facts_of(name), **compiler},
                context={
                    "host": outcome.started.host,
                    **_placement(plan, measurements, outcome.started.allocation),
                    "runtime_libraries": _runtime_libraries(own),
                    **_defaults(plan, turn, own),
                    "node_hours": seconds * plan.nodes / 3_600,
                },
                runtime=own.runtime,
                dependencies=own.dependencies,
                code=_code_of(own, {result.benchmark for result in results}),
                batch=plan.id,
                results=results,
            )
            runs.append(run)
    return runs


def _by_config(
    plan: Plan, turn: Sequence[Measurement]
) -> dict[str | None, tuple[list[Measurement], float]]:
    """Each setting's launches and seconds. All have the controls, and share their cost."""
    launches = [plan.launches[each.launching.launch] for each in turn]
    names = dict.fromkeys(each.config for each in launches if not each.control)
    names = names or dict.fromkeys(each.config for each in plan.launches if not each.control)
    split = {}
    for name in names or [None]:
        own = [
            (each, 1 / max(len(names), 1) if launch.control else 1)
            for each, launch in zip(turn, launches, strict=True)
            if launch.control or launch.config == name
        ]
        split[name] = [each for each, _ in own], sum(each.seconds * share for each, share in own)
    return split


def unbuilt_run(
    config: RunnerConfig, commit: Commit, branch: str, failures: Sequence[tuple[Launch, str]]
) -> Run:
    """It has no machine facts, since the node that builds is not the one that measures."""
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


def same_code_run(config: RunnerConfig, build: BuiltCommit) -> Run:
    """Says which benchmarks were not launched. It measured nothing, so it has no environment."""
    own = build.under(config.config)
    return Run(
        id=uuid4(),
        **config.model_dump(include={"project", "machine", "config"}),
        branch=build.branch,
        commit=build.commit,
        started_at=datetime.now(timezone.utc),
        runtime=own.runtime,
        dependencies=own.dependencies,
        code=_code_of(own, build.left_out),
        results=[],
    )


def _code_of(build: BuiltCommit, benchmarks: Collection[str]) -> dict[str, str]:
    return {name: own.reachable for name, own in build.fingerprints.items() if name in benchmarks}


def _placement(
    plan: Plan, measurements: Sequence[Measurement], allocation: Sequence[str]
) -> dict[str, JsonValue]:
    """Empty for the batches of earlier releases, whose runs must stay as they were uploaded."""
    launches: list[JsonValue] = [
        {
            **plan.launches[each.launching.launch].model_dump(include=_LAUNCH_FIELDS),
            **record.model_dump(),
        }
        for each in measurements
        for record in each.records
    ]
    if not launches:
        return {}
    hosts = {host for each in measurements for record in each.records for host in record.hosts}
    # A user's command does not report its hosts.
    if not hosts and len(allocation) == plan.nodes:
        hosts = set(allocation)
    return {HOSTS_KEY: [*sorted(hosts)], "launches": launches}


def _defaults(plan: Plan, turn: int, build: BuiltCommit) -> dict[str, JsonValue]:
    """There are about a thousand, so only a build's first run has them."""
    is_first = plan.order.index(plan.order[turn]) == turn
    return {DEFAULTS_KEY: {**build.defaults}} if build.defaults and is_first else {}


def _runtime_libraries(build: BuiltCommit) -> JsonValue:
    programs = [program for program in build.programs.values() if isinstance(program, Program)]
    return [*sorted({str(path) for program in programs for path in program.runtime_libraries})]
