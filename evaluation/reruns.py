"""Measures how often re-runs find a real mistake, and how often they blame a commit without one.

`python -m evaluation.reruns` prints the figures of docs/performance.md. Run it on an idle machine.
"""

import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from pgaswatch.system.git import git
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import RUNNER_CONFIG, commit_files, generate
from testbed.service import PGASWATCH, Service, running_service
from testbed.slurm import running_slurm

_EVERY = 8
_CLUSTER = f"""
[scheduler]
kind = "slurm"
poll_seconds = 0.5

[agent]
every = {_EVERY}
"""


def _write_config(folder: Path, project: str, variants: str, extra: str = "") -> Path:
    config = RUNNER_CONFIG.read_text()
    config = config.replace('project = "sampleshmem"', f'project = "{project}"')
    config = config.replace('["rma", "gups"]', f'["gups"]\nvariants = {variants}')
    (folder / "runner.toml").write_text(config.replace("[1, 2]", "[2]") + extra)
    return folder / "runner.toml"


def _history_with_a_mistake(folder: Path, position: int, length: int) -> str:
    """Returns the mistake, which is the commit at `position`."""
    runtime = generate(folder)
    mistaken = {"src/put.cpp": (folder / "src/put.cpp").read_text()}
    git(folder, "reset", "--quiet", "--hard", f"{runtime.mistake}~")
    for number in range(runtime.commits.index(runtime.mistake), length):
        files = mistaken if number == position else {"VERSION": f"0.1.{number}\n"}
        commit_files(folder, f"Release 0.1.{number}", files)
    return git(folder, "rev-parse", f"main~{length - 1 - position}")


def _bisection_trial(folder: Path, service: Service, variables: dict[str, str], seed: int) -> bool:
    position = random.Random(seed).randrange(6 * _EVERY + 1, 8 * _EVERY)
    mistake = _history_with_a_mistake(folder / "sampleshmem", position, 10 * _EVERY + 1)
    project, started = f"trial-{seed}", time.monotonic()
    config = _write_config(folder, project, '["shmem/rma"]', _CLUSTER)
    agent = [str(PGASWATCH), "agent", "--once", "--config", str(config)]
    subprocess.run(agent, env={**os.environ, **variables}, check=True, capture_output=True)
    alerts = service.get(f"/projects/{project}/alerts")["items"]
    named = [
        alert["bisection"]["bad_commit"]
        for alert in alerts
        if (alert["bisection"] or {}).get("verdict") == "found"
    ]
    seconds = time.monotonic() - started
    sentences = " ".join(alert["summary"] for alert in alerts) or "no alert"
    click.echo(f"commit {position}, {mistake[:7]}, {seconds:.0f} s: {sentences}")
    return named == [mistake]


@click.command()
@click.option("--bisections", default=10, show_default=True)
@click.option("--self-comparisons", default=50, show_default=True)
def main(bisections: int, self_comparisons: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if bisections:
            with running_service(folder / "data", free_port()) as service, running_slurm() as slurm:
                variables = {**service.environment, **slurm.environment}
                found = sum(
                    _bisection_trial(folder / str(seed), service, variables, seed)
                    for seed in range(bisections)
                )
            click.echo(f"Confirmed and bisected to the guilty commit: {found} of {bisections}")
        if self_comparisons:
            generate(folder / "sampleshmem")
            config = _write_config(folder, "self", '["shmem/rma", "shmem/atomics"]')
            gate = [str(PGASWATCH), "compare", "--config", str(config), "main", "main"]
            statuses = Counter(
                subprocess.run(gate, capture_output=True).returncode
                for _ in range(self_comparisons)
            )
            click.echo(
                f"A commit against itself: {statuses[1]} regressions and {statuses[0]} passes "
                f"in {self_comparisons}"
            )


if __name__ == "__main__":
    main()
