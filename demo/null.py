"""Measures twenty commits that change no work, and one that adds 5% and must get the blame."""

import shutil
from pathlib import Path

import click

from demo.steps import demo_options, demo_service, print_alerts
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.exit_status import run_command
from testbed.null_history import generate_null_history

_PROJECT = "sampleshmem"


@click.command()
@demo_options(".demo-null")
def demo(folder: Path, port: int | None, then_exit: bool) -> None:
    with demo_service(folder, port, then_exit=then_exit) as service:
        shutil.rmtree(folder / _PROJECT, ignore_errors=True)
        runtime = generate_null_history(folder / _PROJECT)
        config = Path(shutil.copy(Path(__file__).with_name("null.toml"), folder / "runner.toml"))
        first = runtime.commits[0]
        service.run(config, first, f"{first}..main")
        service.run_agent_once(config, {})
        above_low = [
            (alert["kind"], alert["cause"], alert["bad_commit"])
            for alert in print_alerts(service, _PROJECT)
            if alert["priority"] != "low"
        ]
        if above_low != [("regression", "runtime", runtime.mistake)]:
            raise PgaswatchError(
                f"{runtime.mistake[:7]} should have the only alert above low, and not {above_low}"
            )


if __name__ == "__main__":
    run_command(demo)
