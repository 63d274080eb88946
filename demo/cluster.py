"""Starts a Slurm cluster of two nodes and an agent, which must find a mistake in off-node puts."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from demo.steps import demo_options, demo_service, print_alerts
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.exit_status import run_command
from pgaswatch.system.git import git
from pgaswatch.system.text.progress import log
from testbed.cluster import LAUNCH_VARIABLES, running_cluster
from testbed.sample_history import OFF_NODE_MISTAKE, generate

_PROJECT = "sampleshmem"
_CONFIG = Path(__file__).with_name("cluster.toml")


@click.command()
@demo_options(".demo/cluster")
@click.option("--short", is_flag=True, envvar="DEMO_SHORT", help="Measure 3 commits, not 12.")
def demo(folder: Path, port: int | None, then_exit: bool, short: bool) -> None:
    folder = folder.resolve()
    with demo_service(folder, port, then_exit=then_exit) as service:
        shutil.rmtree(folder / _PROJECT, ignore_errors=True)
        runtime = generate(folder / _PROJECT, OFF_NODE_MISTAKE)
        commits = runtime.commits
        if short:
            at = commits.index(runtime.mistake)
            commits = commits[at - 1 : at + 2]
            git(runtime.folder, "reset", "--quiet", "--hard", commits[-1])
        config = _write_config(folder, since=commits[0])
        # With two nodes no two batches run at once, which two cores could not serve.
        with running_cluster(folder, nodes=2) as cluster:
            log(f"Slurm is up on {', '.join(cluster.hosts)}")
            # The first pass measures, and the second takes the re-runs that the alerts ask for.
            for _ in range(2):
                service.run_agent_once(config, cluster.environment)
        alerts = print_alerts(service, _PROJECT)
        if not any(_is_the_finding(alert, runtime.mistake) for alert in alerts):
            raise PgaswatchError(
                f"no confirmed alert names {runtime.mistake[:7]}, the commit with the mistake, "
                "and says that one node is unaffected"
            )


def _write_config(folder: Path, since: str) -> Path:
    lines = (f'{name} = "{value}"' for name, value in LAUNCH_VARIABLES.items())
    config = folder / "runner.toml"
    config.write_text(_CONFIG.read_text().format(since=since, environment="\n".join(lines)))
    return config


def _is_the_finding(alert: Mapping[str, Any], mistake: str) -> bool:
    return (
        (alert["kind"], alert["cause"], alert["bad_commit"]) == ("regression", "runtime", mistake)
        and (alert["confirmation"] or {}).get("verdict") == "confirmed"
        and "one node unaffected" in alert["summary"]
    )


if __name__ == "__main__":
    run_command(demo)
