"""Short generated histories that a whole service judges. Most have a twin with no culprit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from uuid import uuid4

import numpy as np
from numpy.random import Generator

from evaluation.detection.serving import Json, timing, upload, wait_for_analysis
from pgaswatch.client import Client
from pgaswatch.documents import Commit, Result

Launches = Iterator[tuple[int, list[Result], Json]]
"""Each launch's commit, results and environment."""


@dataclass(frozen=True)
class Scenario:
    launches: Callable[[Generator, list[bool]], Launches]
    """Is told, for each commit, whether it has the fault."""
    commits: int = 60
    has_twin: bool = True
    scored_from: int = 0


def _launch(random: Generator, level: float = 1, stalled: float = 0, name: str = "put") -> Result:
    samples = level * random.lognormal(0, 0.012) * random.lognormal(0, 0.01, 16)
    samples *= np.where(random.random(16) < stalled, random.uniform(4, 9), 1)
    return timing(name, samples.tolist())


def _plain_step(random: Generator, faulty: list[bool]) -> Launches:
    for commit, has_fault in enumerate(faulty):
        yield commit, [_launch(random, 1.15**has_fault)], {}


def _mixed_nodes(random: Generator, faulty: list[bool]) -> Launches:
    """Three kinds of node, of which one gets half of the launches. The fault costs 12 to 25%."""
    levels, cost = np.cumprod(random.uniform(1.1, 1.4, 3)), random.uniform(1.12, 1.25)
    for commit, has_fault in enumerate(faulty):
        kind = int(random.choice(3, p=[0.25, 0.5, 0.25]))
        yield commit, [_launch(random, levels[kind] * cost**has_fault)], {"cpu": f"cpu-{kind}"}


def _stalled_samples(random: Generator, faulty: list[bool]) -> Launches:
    """The fault stalls a third of the samples. So does a busy file system, on one night in ten."""
    for commit, has_fault in enumerate(faulty):
        stalls = has_fault or random.random() < 0.1
        yield commit, [_launch(random, stalled=stalls / 3)], {}


def _slow_launches(random: Generator, faulty: list[bool]) -> Launches:
    """Of four launches a commit, the fault slows 35% where 2% were slow before."""
    cost = random.uniform(2, 4)
    for commit in np.repeat(range(len(faulty)), 4).tolist():
        is_slow = random.random() < (0.35 if faulty[commit] else 0.02)
        yield commit, [_launch(random, cost**is_slow)], {}


def _failing(status: str, launches: int, rate: float) -> Scenario:
    def made(random: Generator, faulty: list[bool]) -> Launches:
        failure = timing("put", [], status=status, message="planted")
        for commit in np.repeat(range(len(faulty)), launches).tolist():
            fails = faulty[commit] and random.random() < rate
            yield commit, [failure if fails else _launch(random)], {}

    return Scenario(made, has_twin=False)


def _shared_flips(random: Generator, faulty: list[bool]) -> Launches:
    """A new layout every 15 commits or so redraws the level of each of eight series."""
    gaps, slow = random.uniform(1.15, 1.5, 8), random.integers(2, size=8)
    for commit, has_fault in enumerate(faulty):
        if random.random() < 1 / 15:
            slow = random.integers(2, size=8)
        levels = gaps**slow
        levels[0] *= 2.5**has_fault
        yield commit, [_launch(random, each, name=f"put{at}") for at, each in enumerate(levels)], {}


SCENARIOS = {
    "plain step": Scenario(_plain_step),
    "mixed nodes": Scenario(_mixed_nodes),
    "stalled samples": Scenario(_stalled_samples),
    "slow launches": Scenario(_slow_launches),
    "race": _failing("wrong", launches=3, rate=1 / 3),
    "intermittent crashes": _failing("failed", launches=1, rate=0.4),
    # The first flips cannot be told from steps.
    "shared flips": Scenario(_shared_flips, commits=240, scored_from=120),
}


def is_right(client: Client, scenario: Scenario, random: Generator, *, quiet: bool) -> bool:
    """One alert above low, open and spanning the culprit; or none, in the quiet twin."""
    project, count = f"trial-{uuid4().hex}", scenario.commits
    culprit = count if quiet else count - int(random.integers(18, 30))
    client.create_project(project, "main")
    faulty = [commit >= culprit for commit in range(count)]
    for commit, results, facts in scenario.launches(random, faulty):
        upload(client, _commit(commit), results, project=project, machine="m", environment=facts)
    wait_for_analysis(client)
    loud = [
        alert["state"] == "open" and int(alert["good_commit"]) < culprit <= int(alert["bad_commit"])
        for alert in client.items(f"/projects/{project}/alerts")
        if alert["kind"] != "improvement" and alert["priority"] != "low"
        if int(alert["bad_commit"]) >= scenario.scored_from
    ]
    return loud == ([] if quiet else [True])


def _commit(number: int) -> Commit:
    date = datetime(2020, 1, 1, tzinfo=timezone.utc) + timedelta(days=number)
    parents = [f"{number - 1:040}"] if number else []
    return Commit(hash=f"{number:040}", parents=parents, committed_at=date)
