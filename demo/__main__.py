"""Starts the service, measures the sample runtime, and prints what got slower and why."""

import shutil
from pathlib import Path

import click

from demo.steps import demo_options, demo_service, print_alerts
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.exit_status import run_command
from testbed.sample_history import RUNNER_CONFIG, SMALL_MISTAKE, generate

_PROJECT = "sampleshmem"


@click.command()
@demo_options(".demo")
def demo(folder: Path, port: int | None, then_exit: bool) -> None:
    with demo_service(folder, port, then_exit=then_exit) as service:
        shutil.rmtree(folder / _PROJECT, ignore_errors=True)
        runtime = generate(folder / _PROJECT, SMALL_MISTAKE)
        config = Path(shutil.copy(RUNNER_CONFIG, folder / "runner.toml"))
        first = runtime.commits[0]
        service.run(config, first, f"{first}..main")
        # It confirms the alert by a re-run, and then profiles both builds.
        service.run_agent_once(config, {})
        alerts = print_alerts(service, _PROJECT)
        blamed = {(alert["kind"], alert["cause"], alert["bad_commit"]) for alert in alerts}
        if ("regression", "runtime", runtime.mistake) not in blamed:
            raise PgaswatchError(
                f"no alert names {runtime.mistake[:7]}, the commit with the mistake"
            )


if __name__ == "__main__":
    run_command(demo)
