"""Prints the figures of docs/performance.md. Record on an idle machine."""

import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median
from typing import Any
from uuid import uuid4

import click

from evaluation.adaptive_launches.replay import (
    QUIET_COMMITS,
    SLOWED_COMMITS,
    History,
    Night,
    Recording,
    commit_at,
)
from pgaswatch.batch.folder import BatchFolder
from pgaswatch.client.http import Client
from pgaswatch.documents.runs import Result, Run
from pgaswatch.statistics.experiments.further_launches import COMMITS_TO_ADAPT
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import RUNNER_CONFIG, generate
from testbed.service import PGASWATCH, Service, running_service

_ROUNDS = 180
_PLANS = {"three": History.fixed, "adaptive": History.adaptive}
_QUIET_CHECKS = range(-3, 1)
_SOON = 3
_CHECKED_AFTER = (*range(1, _SOON + 1), SLOWED_COMMITS)
_POSITIONS = {commit_at(number).hash: number for number in range(QUIET_COMMITS + SLOWED_COMMITS)}


@dataclass
class Score:
    noticed: int = 0
    """Trials with an alert or a suspicion, which gets a re-run, within three commits."""
    found: int = 0
    false_alerts: list[str] = field(default_factory=list)
    """Each one's kind and range. An alert on the slowdown counts too, if its range misses it."""
    false_suspicions: list[bool] = field(default_factory=list)
    """For each quiet night that was checked. An agent would spend a re-run on each."""
    shares: dict[bool, list[float]] = field(default_factory=lambda: {False: [], True: []})
    """Of the launch time, by whether the commit is slowed."""
    sizes: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        size = f", as {median(self.sizes):.1%} at the median" if self.sizes else ""
        quiet, slowed = self.shares[False], self.shares[True]
        return (
            f"  {self.noticed} with an alert or a re-run within {_SOON} commits\n"
            f"  {self.found} with an alert after {SLOWED_COMMITS}{size}\n"
            f"  {len(self.false_alerts)} false alerts: {', '.join(self.false_alerts) or 'none'}\n"
            "  a regression suspected on "
            f"{sum(self.false_suspicions)} of {len(self.false_suspicions)} quiet nights\n"
            f"  {fmean(quiet + slowed):.1%} of the launch time: {fmean(quiet):.1%} before the "
            f"slowdown, and {fmean(slowed):.1%} after it"
        )


def _record_sample_runtime(folder: Path) -> Path:
    runtime = generate(folder / "sampleshmem")
    config = folder / "runner.toml"
    config.write_text(RUNNER_CONFIG.read_text().replace("launches = 6", f"launches = {_ROUNDS}"))
    command = [str(PGASWATCH), "run", "--no-upload", "--config", str(config), runtime.commits[0]]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("runner/*/batches/*/000"))


def _run_trial(service: Service, nights: Iterable[Night], slowed: Result, score: Score) -> None:
    client, project = Client(service.url, service.token), uuid4().hex
    false_alerts: dict[int, str] = {}
    is_noticed = False
    client.create_project(project, "main")
    route = f"/projects/{project}/alerts"
    for number, night in enumerate(nights):
        commit, batch = night.commit, uuid4()
        for results in night.runs:
            place = {"project": project, "machine": "replay", "commit": commit, "batch": batch}
            run = Run(id=uuid4(), started_at=commit.committed_at, results=results, **place)
            client.upload_run(run.model_dump_json().encode())
        after = number + 1 - QUIET_COMMITS
        if number >= COMMITS_TO_ADAPT:
            score.shares[after > 0].append(night.share)
        if after not in (*_QUIET_CHECKS, *_CHECKED_AFTER):
            continue
        service.wait_until_analysed()
        alerts = client.items(route)
        true = list(filter(_names_the_slowdown, alerts))
        false_alerts |= {alert["id"]: _described(alert) for alert in alerts if alert not in true}
        suspected = client.items(route, suspected=True, kind="regression")
        if after in _QUIET_CHECKS:
            score.false_suspicions.append(bool(suspected))
        elif after <= _SOON:
            is_noticed |= any(_holds(client, each, slowed) for each in alerts + suspected)
        elif true:
            score.found += 1
            score.sizes.append(_size_of(client, true[0]["id"]))
    score.noticed += is_noticed
    score.false_alerts += false_alerts.values()


def _holds(client: Client, alert: dict[str, Any], slowed: Result) -> bool:
    """Whether it has the slowed series, at commits that a re-run would find it between."""
    wanted = slowed.model_dump(include={"benchmark", "variant", "metric", "params"})
    changes = client.items(f"/alerts/{alert['id']}/changes") if _names_the_slowdown(alert) else []
    return any(wanted.items() <= change["series"].items() for change in changes)


def _names_the_slowdown(alert: dict[str, Any]) -> bool:
    good, bad = _POSITIONS[alert["good_commit"]], _POSITIONS[alert["bad_commit"]]
    return alert["kind"] == "regression" and good < QUIET_COMMITS <= bad


def _described(alert: dict[str, Any]) -> str:
    """Commit 0 is the first slowed one."""
    good, bad = (_POSITIONS[alert[end]] - QUIET_COMMITS for end in ("good_commit", "bad_commit"))
    return f"{alert['kind']} in {good}..{bad}"


def _size_of(client: Client, alert: int) -> float:
    changes = client.items(f"/alerts/{alert}/changes")
    surest = max(changes, key=lambda change: change["evidence"])
    smaller, larger = sorted((float(surest["before"]), float(surest["after"])))
    return larger / smaller - 1


@click.command()
@click.option(
    "--batch",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=f"A batch folder with {_ROUNDS} rounds of one commit. By default, the sample runtime's.",
)
@click.option("--trials", default=34, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--slowdown", default=0.05, show_default=True)
@click.option(
    "--copies", default=1, show_default=True, help="Of the suite, each from other rounds."
)
@click.option("--plan", "plans", multiple=True, type=click.Choice(_PLANS), default=list(_PLANS))
def main(
    batch: Path | None, trials: int, first_seed: int, slowdown: float, copies: int, plans: list[str]
) -> None:
    scores: defaultdict[str, Score] = defaultdict(Score)
    with tempfile.TemporaryDirectory() as name:
        recording = Recording.of(BatchFolder(batch or _record_sample_runtime(Path(name))), copies)
        series = random.Random(first_seed).sample(recording.series, len(recording.series))
        with running_service(Path(name) / "data", free_port()) as service:
            for trial in range(trials):
                random.seed(seed := first_seed + trial)
                slowed = series[trial % len(series)]
                history = History(recording, seed, slowed, 1 + slowdown)
                for plan in plans:
                    _run_trial(service, _PLANS[plan](history), slowed, scores[plan])
    click.echo(f"{trials} trials, among {len(series)} series")
    for title, score in scores.items():
        click.echo(f"{title}:\n{score}")


if __name__ == "__main__":
    main()
