"""A user's own benchmark: any command that prints results."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from pgaswatch.batch.suite.launch import failure_result
from pgaswatch.batch.suite.placement import record_command
from pgaswatch.client.importing.formats import read_source, readers_of
from pgaswatch.client.importing.readers import json_lines
from pgaswatch.client.importing.source import Hints, ReadingError, Source
from pgaswatch.documents.runs import Better, Result, Status, last_of_each_series
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import SetupError
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.processes import bash, run_logged
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.custom import KINDS
from pgaswatch.system.text.decoding import MARK_UNDECODED

COMMAND_VARIANT = "default"
# What a shell or the loader exits with when a program or one of its libraries is missing.
_CANNOT_START = (126, 127)


class Command(BaseModel):
    name: str
    script: str
    runtime: str
    prefix: Path
    folder: Path
    """Where the script starts: the config's folder."""
    output: Path
    """For what its build step makes."""
    better: Better | None = None
    failure: str | None = None
    is_of_release: bool = False

    def environment(self, env: Variables) -> Variables:
        chosen, defaults = environment_with(env), KINDS[self.runtime].launch_variables
        unset = {name: value for name, value in defaults.items() if name not in chosen}
        return {**with_prefix(self.prefix, env), **unset, "PGASWATCH_OUTPUT": str(self.output)}


def with_prefix(prefix: Path, env: Variables) -> Variables:
    """For a script of the user's: the commit's own wrapper and launcher come first on the path."""
    path = os.pathsep.join([str(prefix / "bin"), search_path(env)])
    return {**env, "PATH": path, "PGASWATCH_PREFIX": str(prefix)}


@dataclass
class _Printed:
    results: dict[str, Result] = field(default_factory=dict)
    fault: str | None = None


def launch_command(
    command: Command,
    *,
    ranks: int,
    nodes: int,
    size: Size,
    env: Variables,
    timeout: float,
    log_dir: Path,
) -> list[Result]:
    """Gives at least one result. A crash or a hang is a result, not an error."""

    def failure(status: Status, message: str) -> Result:
        return failure_result(command.name, COMMAND_VARIANT, ranks, status, message, nodes)

    if command.failure and command.is_of_release:
        raise SetupError(command.failure)
    if command.failure:
        return [failure("failed", command.failure)]
    scale = {"PGASWATCH_RANKS": str(ranks), "PGASWATCH_NODES": str(nodes), "PGASWATCH_SIZE": size}
    record_command(
        log_dir / "command.out", ["bash", "-e", "-o", "pipefail", "-c", command.script], scale
    )
    words, variables = bash(command.script, {**command.environment(env), **scale})
    outcome = run_logged(
        words,
        log=log_dir / "command.log",
        stdout=log_dir / "command.out",
        timeout=timeout,
        cwd=command.folder,
        env=variables,
        is_launch=True,
    )
    printed = _read(command, ranks, nodes, log_dir)
    results = list(printed.results.values())
    if command.is_of_release and not results and outcome.exit_status in _CANNOT_START:
        raise SetupError(outcome.describe(command.name))
    if not outcome.succeeded:
        status: Status = "timeout" if outcome.timed_out else "failed"
        results.append(failure(status, outcome.describe(command.name)))
    elif printed.fault or not results:
        results.append(failure("failed", f"{command.name} {printed.fault or 'printed no result'}"))
    return last_of_each_series(results)


def salvage_command(command: Command, ranks: int, nodes: int, log_dir: Path) -> list[Result]:
    if not (log_dir / "command.out").exists():
        return []
    return [
        result
        for result in _read(command, ranks, nodes, log_dir).results.values()
        if result.status == "ok"
    ]


def _read(command: Command, ranks: int, nodes: int, log_dir: Path) -> _Printed:
    text = (log_dir / "command.out").read_text(encoding="utf-8-sig", errors=MARK_UNDECODED)
    defaults: dict[str, str | int] = {"benchmark": command.name, "ranks": ranks, "nodes": nodes}
    source = Source("its output", text, Hints(defaults, better=command.better))
    readers = readers_of(source)
    if readers in ([], [json_lines]):
        return _read_json_lines(source)
    try:
        readings = read_source(source, readers)
    except ReadingError as error:
        return _Printed(fault=f"printed no usable result: {error}")
    printed = _Printed()
    for result in (reading.result for reading in readings):
        first = printed.results.setdefault(result.series_key(), result)
        if result.status != "ok":
            printed.results[result.series_key()] = result
        elif first is not result and first.status == "ok":
            first.samples.extend(result.samples)
    return printed


def _read_json_lines(source: Source) -> _Printed:
    """Line by line, so that one bad line does not lose the others."""
    printed = _Printed()
    for line in json_lines.records(source):
        try:
            if source.encoding.has_garbled(line.text):
                raise source.fault(line.number, "it is not UTF-8")
            result = json_lines.read_line(source, line).result
        except ReadingError as error:
            fault = error.cause
        else:
            if printed.results.setdefault(result.series_key(), result) is result:
                continue
            fault = "an earlier line gave the same series"
        printed.fault = printed.fault or f"printed no usable result on line {line.number}: {fault}"
    return printed
