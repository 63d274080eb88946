"""The launches that a config asks for. They are known before anything is built."""

from collections.abc import Iterator
from pathlib import Path

from pgaswatch.batch.plan import Launch
from pgaswatch.config.settings import RunnerConfig
from pgaswatch.runtimes.registry import (
    CONTROL_RUNTIME,
    RUNTIMES,
    find_wrapper,
)
from pgaswatch.suite import catalogue
from pgaswatch.suite.commands import COMMAND_VARIANT
from pgaswatch.system.environment import Variables
from pgaswatch.system.programs import search_path


def launches_of(config: RunnerConfig) -> list[Launch]:
    """The launches of the runtime under test, without the controls."""
    suite = config.suite
    commands = [
        Launch(
            program=command.name,
            benchmark=command.name,
            variants=[COMMAND_VARIANT],
            ranks=ranks,
            nodes=config.scheduler.nodes_for(ranks),
        )
        for command in suite.commands
        for ranks in command.ranks or suite.ranks
    ]
    return [*_suite_launches(config, config.runtime.kind, suite.launcher), *commands]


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
    suite, scheduler = config.suite, config.scheduler
    is_control = runtime != config.runtime.kind
    # One launcher for every rank count, or a scaling curve would mix two set-ups.
    if launcher is None and scheduler.nodes_for(max(suite.ranks)) > 1:
        launcher = list(RUNTIMES[runtime].multi_node_launcher)
    for family in suite.all_families:
        chosen = suite.variants_of(family, config.runtime.kind)
        for program, held in catalogue.programs(family, runtime, suite.folders).items():
            variants = (
                held
                if is_control and chosen
                else [variant for variant in held if variant in chosen]
            )
            for ranks in suite.ranks if variants else []:
                yield Launch(
                    program=program,
                    benchmark=family,
                    variants=variants,
                    ranks=ranks,
                    nodes=scheduler.nodes_for(ranks),
                    control=is_control,
                    launcher=launcher and [_fill_in(word, config, ranks) for word in launcher],
                )


def _fill_in(word: str, config: RunnerConfig, ranks: int) -> str:
    nodes = config.scheduler.nodes_for(ranks)
    return (
        word.replace("{nodes}", str(nodes))
        .replace("{ranks_per_node}", str(-(-ranks // nodes)))
        .replace("{cores_per_rank}", str(config.scheduler.cores_per_rank))
    )
