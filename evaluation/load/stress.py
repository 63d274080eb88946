"""Times the cases in which one request, or one project, could stall the service.

python -m evaluation.load.stress [--history EXPORT]
"""

import io
import json
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

import click

from evaluation.load.generated_runs import commit, hash_of
from evaluation.load.loaded_service import Load, peak_megabytes, seconds_for
from pgaswatch.client.http import Client
from pgaswatch.client.transfer.archives import archived_runs, write_archive
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import running_service


def _run(project: str, number: int, results: Iterable[dict[str, Any]]) -> bytes:
    alike = {"benchmark": "generated", "metric": "time", "unit": "s", "better": "lower"}
    run = {"id": str(uuid4()), "project": project, "machine": "generated", "commit": commit(number)}
    listed = [alike | result for result in results]
    return json.dumps(run | {"started_at": commit(0)["committed_at"], "results": listed}).encode()


def _new_project(load: Load, name: str) -> str:
    load.api.post("/projects", json={"name": name}).raise_for_status()
    return name


def refused_upload(load: Load) -> Iterator[str]:
    run = _run(_new_project(load, "refused"), 0, [{"samples": [-1.5] * 500_000}])
    answer = load.api.post("/runs", content=run)
    peak = peak_megabytes(load.parts("api")[0])
    seconds = answer.elapsed.total_seconds()
    yield f"500,000 negative samples: {answer.status_code} in {seconds:.2f} s, {peak} MB"


def graphs(load: Load) -> Iterator[str]:
    route = f"/projects/{_new_project(load, 'graphs')}/commits"

    def push(commits: list[dict[str, Any]], branch: str = "main") -> float:
        graph = {"branch": branch, "head": commits[-1]["hash"], "commits": commits}
        return load.api.post(route, json=graph).raise_for_status().elapsed.total_seconds()

    def count_rows() -> int:
        return int(load.database.execute("SELECT count(*) FROM branch_commits").fetchall()[0][0])

    # As on a server in use: PostgreSQL has statistics, but none on the new graph.
    load.database.execute("ANALYZE")
    known = 0
    for length in (20_000, 100_000):
        whole = push([commit(number) for number in range(known, length)])
        one = push([commit(length)])
        known = length + 1
        yield f"a graph of {length:,} commits: {whole:.1f} s; one more: {one:.2f} s"
    before = count_rows()
    seconds = push([commit(200_000) | {"parents": [hash_of(90_000)]}], "topic")
    yield f"a new branch of one commit: {seconds:.2f} s, {count_rows() - before} rows"


def blocked_upload(load: Load) -> Iterator[str]:
    results = [{"ranks": ranks, "samples": [1.0]} for ranks in range(1, 5_001)]
    blocked, free = (_new_project(load, name) for name in ("blocked", "free"))
    load.upload(_run(free, 0, results))
    alone = seconds_for(partial(load.upload, _run(free, 1, results)))
    with ThreadPoolExecutor() as pool, load.database.transaction():
        load.database.execute("SELECT FROM projects WHERE name = %s FOR UPDATE", [blocked])
        pool.submit(load.upload, _run(blocked, 0, results))
        time.sleep(2)
        beside = seconds_for(partial(load.upload, _run(free, 2, results)))
    yield f"a large upload: {alone:.2f} s, and {beside:.2f} s while another project's is blocked"


def export(load: Load) -> Iterator[str]:
    name = _new_project(load, "exported")
    with load.workers_paused(2):
        for number in range(1_514):
            load.upload(_run(name, number, [{"ranks": n, "samples": [1.0]} for n in (1, 2, 4)]))
    load.settle()
    client = Client(load.service.url, load.service.token)
    seconds = seconds_for(lambda: write_archive(client, name, io.BytesIO()))
    yield f"exporting 1,514 small runs: {seconds:.1f} s"


def backfill(load: Load, history: Path) -> Iterator[str]:
    name, small = (_new_project(load, name) for name in ("backfill", "small"))
    runs, count = [], 0
    for run in archived_runs(str(history)):
        renamed = run.model_copy(update={"project": name, "branch": None})
        # As the runner and `import` send it.
        runs.append(renamed.model_dump_json(exclude_defaults=True))
        count += len(run.results)

    def until_analysed(number: int) -> None:
        load.upload(_run(small, number, [{"samples": [1.0]}]))
        load.settle(project=small)

    waits: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        uploads = pool.submit(seconds_for, lambda: list(map(load.upload, map(str.encode, runs))))
        while not uploads.done():
            waits.append(seconds_for(partial(until_analysed, len(waits))))
            time.sleep(2)
    yield f"backfill: {count:,} results, {count / uploads.result():,.0f} a second"
    yield f"alerts settled {seconds_for(load.settle):.0f} s after the last upload"
    typical, longest = median(waits), max(waits)
    yield f"another project's upload, until analysed: {typical:.1f} s, at most {longest:.1f} s"
    yield from _merge(load, name)


def _merge(load: Load, project: str) -> Iterator[str]:
    alerts = load.service.get(f"/projects/{project}/alerts?limit=10000")["items"]
    if len(alerts) > 1:
        merged = load.api.post(f"/alerts/{alerts[0]['id']}/merge", json={"alert": alerts[1]["id"]})
        seconds = merged.raise_for_status().elapsed.total_seconds()
        yield f"merging two of {len(alerts):,} alerts: {seconds:.2f} s"


def quiet_backfill(load: Load) -> Iterator[str]:
    runs = load.next_runs(60)
    seconds = seconds_for(lambda: list(map(load.upload, runs)))
    load.settle()
    yield f"generated backfill: {len(runs) * len(load.generator.series) / seconds:,.0f} a second"


@click.command()
@click.option("--history", type=Path, help="The export of a real project, for the backfill.")
@click.option("--data", type=Path, help="A new folder to fill and keep. Default: a temporary one.")
def main(history: Path | None, data: Path | None) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_service(data or Path(scratch, "data"), free_port()) as service,
    ):
        load = Load(service, 5_000)
        cases = [case(load) for case in (refused_upload, blocked_upload, graphs, export)]
        cases += [quiet_backfill(load), backfill(load, history)] if history else []
        for case in cases:
            for line in case:
                click.echo(line)


if __name__ == "__main__":
    main()
