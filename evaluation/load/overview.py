"""Times the overview of a project with 2,000 open alerts.

python -m evaluation.load.overview
"""

import json
import random
import tempfile
from itertools import product
from pathlib import Path
from statistics import median
from uuid import uuid4

import click

from evaluation.load.dashboard import first_visit
from evaluation.load.generated_runs import PROJECT, commit
from evaluation.load.loaded_service import Load
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.browser import chromium
from testbed.service import Service, running_service

_MACHINES, _STEPS, _MARGIN = 10, 200, 10


def fill(load: Load) -> None:
    """On each machine, each commit makes another benchmark slower."""
    chance, alike = random.Random(0), {"metric": "time", "unit": "s", "better": "lower"}
    with load.workers_paused(2):
        for number, machine in product(range(_STEPS + 2 * _MARGIN), range(_MACHINES)):
            times = (1.3 if number >= _MARGIN + step else 1 for step in range(_STEPS))
            results = [
                alike | {"benchmark": f"benchmark-{step}", "samples": [chance.gauss(time, 0.003)]}
                for step, time in enumerate(times)
            ]
            run = {"id": str(uuid4()), "project": PROJECT, "machine": f"machine-{machine}"}
            when = {"commit": commit(number), "started_at": commit(number)["committed_at"]}
            load.upload(json.dumps({**run, **when, "results": results}).encode())
    load.settle(follow_ups=True)
    load.database.execute("ANALYZE")


def time_overview(service: Service) -> str:
    counts = service.get(f"/projects/{PROJECT}/alert-counts")["counts"]
    with chromium() as browser:
        visits = [first_visit(browser, service, ".alerts a") for _ in range(9)]
    seconds, script = zip(*visits, strict=True)
    return (
        f"the first of {sum(each['count'] for each in counts):,} alerts, with an empty cache: "
        f"{median(seconds):.2f} s, at most {max(seconds):.2f} s; "
        f"{max(script) / 1e3:.0f} kB of script"
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_service(Path(scratch, "data"), free_port()) as running,
    ):
        fill(Load(running, 1))
        click.echo(time_overview(running))
