"""Prints the figures of docs/performance.md. Record on an idle machine."""

import random
import subprocess
import tempfile
from collections import Counter, defaultdict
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
    IsSlowed,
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
_QUIET_CHECKS = range(-3, 1)
_CHECKED_AFTER = (SLOWED_COMMITS // 2, SLOWED_COMMITS)
_POSITIONS = {commit_at(number).hash: number for number in range(QUIET_COMMITS + SLOWED_COMMITS)}


@dataclass
class Score:
    found: Counter[int] = field(default_factory=Counter)
    """By the number of commits since the slowdown."""
    false_alerts: list[str] = field(default_factory=list)
    """Each one's kind and range. An alert on the slowdown counts too, if its range misses it."""
    false_suspicions: list[bool] = field(default_factory=list)
    """For each quiet night that was checked. An agent would spend a re-run on each."""
    shares: dict[bool, list[float]] = field(default_factory=lambda: {False: [], True: []})
    """Of the launch time, by whether the commit is slowed."""
    sizes: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        found = ", ".join(f"{self.found[after]} after {after} commits" for after in _CHECKED_AFTER)
        size = f", as {median(self.sizes):.1%} at the median" if self.sizes else ""
        quiet, slowed = self.shares[False], self.shares[True]
        return (
            f"  found {found}{size}\n"
            f"  {len(self.false_alerts)} false alerts: {', '.join(self.false_alerts) or 'none'}\n"
            "  a regression suspected on "
            f"{sum(self.false_suspicions)} of {len(self.false_suspicions)} quiet nights\n"
            f"  {fmean(quiet + slowed):.1%} of the launch time: {fmean(quiet):.1%} before the "
            f"slowdown, and {fmean(slowed):.1%} after it"
        )


def _record_sample_runtime(folder: Path) -> Path:
    runtime = generate(folder / "sampleshmem")
    config = folder / "runner.toml"
    config.write_text(RUNNER_CONFIG.read_text().replace("launches = 3", f"launches = {_ROUNDS}"))
    command = [str(PGASWATCH), "run", "--no-upload", "--config", str(config), runtime.commits[0]]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("runner/*/batches/*/000"))


def _slowed_like(chosen: Result, extent: str) -> IsSlowed:
    if extent == "series":
        return lambda result: result.series_key() == chosen.series_key()
    return lambda result: (result.benchmark, result.metric) == (chosen.benchmark, chosen.metric)


def _run_trial(service: Service, nights: Iterable[Night], score: Score) -> None:
    client, project = Client(service.url, service.token), uuid4().hex
    false_alerts: dict[int, str] = {}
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
        score.found[after] += bool(true)
        if after in _QUIET_CHECKS:
            suspected = client.items(route, suspected=True, kind="regression")
            score.false_suspicions.append(bool(suspected))
        if true and after == SLOWED_COMMITS:
            score.sizes.append(_size_of(client, true[0]["id"]))
    score.false_alerts += false_alerts.values()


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
@click.option("--trials", default=68, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--slowdown", default=0.05, show_default=True)
def main(batch: Path | None, trials: int, first_seed: int, slowdown: float) -> None:
    scores: defaultdict[str, Score] = defaultdict(Score)
    with tempfile.TemporaryDirectory() as name:
        recording = Recording.of(BatchFolder(batch or _record_sample_runtime(Path(name))))
        series = random.Random(first_seed).sample(recording.series, len(recording.series))
        with running_service(Path(name) / "data", free_port()) as service:
            for trial in range(trials):
                random.seed(seed := first_seed + trial)
                extent = ("series", "metric")[trial % 2]
                is_slowed = _slowed_like(series[trial // 2 % len(series)], extent)
                history = History(recording, seed, is_slowed, 1 + slowdown)
                _run_trial(service, history.fixed(), scores[f"One {extent}, three launches"])
                _run_trial(service, history.adaptive(), scores[f"One {extent}, adaptive"])
    click.echo(f"{trials // 2} trials of each, among {len(series)} series")
    for title, score in scores.items():
        click.echo(f"{title}:\n{score}")


if __name__ == "__main__":
    main()
