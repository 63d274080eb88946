"""Starts the service, measures the sample runtime, and prints what the detector found."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import click

from demo.history import SampleRuntime, generate
from demo.service import PGASWATCH, Service, running_service
from pgaswatch.cli.exit_status import run_command
from pgaswatch.errors import PgaswatchError
from pgaswatch.locking import sole_use_of
from pgaswatch.programs import require_compiler
from pgaswatch.progress import say
from pgaswatch_server.embedded.ports import free_port, require_free

_PROJECT = "sampleshmem"


@click.command()
@click.option("--folder", type=Path, envvar="DEMO_FOLDER", default=".demo")
@click.option("--port", type=click.IntRange(1, 65535), envvar="DEMO_PORT")
@click.option("--exit", "then_exit", is_flag=True, envvar="DEMO_EXIT")
def demo(folder: Path, port: int | None, then_exit: bool) -> None:
    require_compiler()
    folder.mkdir(parents=True, exist_ok=True)
    with sole_use_of(folder, if_taken="the demo is running already; stop that one first"):
        if port:
            require_free(port)
        for earlier in (_PROJECT, "runner", "server"):
            shutil.rmtree(folder / earlier, ignore_errors=True)
        runtime = generate(folder / _PROJECT)
        config = str(shutil.copy(Path(__file__).with_name("runner.toml"), folder))
        with running_service(folder.resolve() / "server", port or free_port()) as service:
            _measure(service, runtime, config)
            _report(service, runtime)
            if not then_exit:
                say("The service stays up until Ctrl-C.")
                with suppress(KeyboardInterrupt):
                    service.process.wait()


def _measure(service: Service, runtime: SampleRuntime, config: str) -> None:
    first = runtime.commits[0]
    command = [str(PGASWATCH), "run", "--config", config, first, f"{first}..main"]
    environment = {**os.environ, **service.environment}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as runner:
        try:
            if runner.wait():
                raise PgaswatchError("the runner failed")
        finally:
            # Not a kill: the runner has ranks of its own to end.
            runner.terminate()
    service.wait_until_analysed()


def _report(service: Service, runtime: SampleRuntime) -> None:
    alerts = service.get(f"/projects/{_PROJECT}/alerts")["items"]
    for alert in alerts:
        click.echo(f"\n{alert['summary']}\n{service.url}/projects/{_PROJECT}/alerts/{alert['id']}")
    click.echo(f"\nDashboard: {service.url}")
    blamed = {(alert["kind"], alert["cause"], alert["bad_commit"]) for alert in alerts}
    if ("regression", "runtime", runtime.mistake) not in blamed:
        raise PgaswatchError(f"no alert names {runtime.mistake[:7]}, the commit with the mistake")


if __name__ == "__main__":
    run_command(demo)
