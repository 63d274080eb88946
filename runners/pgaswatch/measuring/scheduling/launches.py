"""The launches that a config asks for. They are known before anything is built."""

from collections.abc import Iterator
from pathlib import Path

from pgaswatch.batch.plan import Launch
from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.commands import COMMAND_VARIANT
from pgaswatch.batch.suite.launchers import with_nodes
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.system.environment import Variables
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.registry import (
    CONTROL_RUNTIME,
    RUNTIMES,
    find_wrapper,
    measured_runtimes,
)


def launches_of(config: RunnerConfig) -> list[Launch]:
    """The launches of the runtime under test, without the controls."""
    if config.settings:
        return [launch for each in config.configs for launch in launches_of(each)]
    suite = config.suite
    commands = [
        Launch(
            program=command.name,
            benchmark=command.name,
            variants=[COMMAND_VARIANT],
            ranks=ranks,
            nodes=nodes,
        )
        for command in suite.commands
        for ranks, nodes in config.scheduler.scales_for(command.ranks or []) or config.scales
    ]
    shipped = [
        launch
        for runtime in measured_runtimes(config.runtime.kind)
        for launch in _suite_launches(config, runtime, suite.launcher)
    ]
    name = None if config.whole is config else config.config
    return [launch.model_copy(update={"config": name}) for launch in [*shipped, *commands]]


def control_launches_of(config: RunnerConfig, env: Variables) -> list[Launch]:
    if not control_wrapper(config, env):
        return []
    return list(_suite_launches(config, CONTROL_RUNTIME, config.suite.control_launcher))


def control_wrapper(config: RunnerConfig, env: Variables) -> Path | None:
    """The machine's own MPI, if controls are wanted and mean anything."""
    if not config.suite.controls or config.runtime.kind == CONTROL_RUNTIME:
        return None
    return find_wrapper(CONTROL_RUNTIME, search_path({**env, **config.environment}))


def _suite_launches(
    config: RunnerConfig, runtime: str, launcher: list[str] | None
) -> Iterator[Launch]:
    suite, scales = config.suite, config.scales
    is_control = runtime not in measured_runtimes(config.runtime.kind)
    # One launcher for every rank count, or a scaling curve would mix two set-ups.
    if launcher is None and any(scale.nodes > 1 for scale in scales):
        launcher = list(RUNTIMES[runtime].multi_node_launcher)
    for family in suite.all_families:
        chosen = suite.variants_of(family, config.runtime.kind)
        for program, held in catalogue.programs(family, runtime, suite.folders).items():
            variants = (
                held
                if is_control and chosen
                else [variant for variant in held if variant in chosen]
            )
            for scale in scales if variants else []:
                yield Launch(
                    program=program,
                    benchmark=family,
                    variants=variants,
                    ranks=scale.ranks,
                    nodes=scale.nodes,
                    control=is_control,
                    launcher=launcher and with_nodes(with_cores(launcher, config), *scale),
                )


def with_cores(launcher: list[str], config: RunnerConfig) -> list[str]:
    cores = str(config.scheduler.cores_per_rank)
    return [word.replace("{cores_per_rank}", cores) for word in launcher]
