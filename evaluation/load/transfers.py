"""Times how results go in and come out, each at a usual size and at ten times that.

python -m evaluation.load.transfers [--lnt PROGRAM]
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

import click

from evaluation.load.generated_runs import PROJECT, commit, hash_of
from evaluation.load.lnt import Lnt
from evaluation.load.loaded_service import Load
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import PGASWATCH, running_service

_SERIES, _RUNS = 1_400, 2_000
_HEADER = "benchmark,value,unit,commit,date\n"


def _cost(load: Load, *command: str | Path) -> tuple[float, int]:
    """Seconds and mebibytes."""
    started, variables = time.perf_counter(), {**os.environ, **load.service.environment}
    _, status, usage = os.wait4(os.spawnve(os.P_NOWAIT, command[0], command, variables), 0)
    if status:
        raise click.ClickException(f"{command[1]} failed")
    return time.perf_counter() - started, usage.ru_maxrss >> 10


def small_runs(load: Load, folder: Path, count: int) -> Iterator[str]:
    file = folder / "runs.csv"
    rows = (f"put,1.5,us,{hash_of(number)},{1_600_000_000 + number}\n" for number in range(count))
    file.write_text(_HEADER + "".join(rows))
    seconds, _ = _cost(load, PGASWATCH, "import", "--project", f"small-{count}", file)
    yield f"import of {count:,} runs of one result: {count / seconds:,.0f} a second"


def tables(load: Load, folder: Path, commits: int) -> Iterator[str]:
    load.fill(commits)
    load.settle()
    rows, started = f"{commits * _SERIES:,} rows", time.perf_counter()
    project = f"SELECT id FROM projects WHERE name = '{PROJECT}'"
    own = f"SELECT id FROM series WHERE project_id = ({project})"
    query = f"COPY (SELECT * FROM results WHERE series_id IN ({own})) TO STDOUT (FORMAT CSV)"
    with load.database.cursor() as cursor, cursor.copy(query) as copy:
        sum(map(len, copy))
    yield f"a bare COPY of {rows}: {time.perf_counter() - started:.1f} s"
    export = [str(PGASWATCH), "export", "--project", PROJECT, "--output"]
    frame = f"from pgaswatch.queries import Project; Project({PROJECT!r}).frame()"
    for name, command in {
        "CSV": [*export, f"{folder}/out.csv"],
        "Parquet": [*export, f"{folder}/out.parquet"],
        "a data frame": [sys.executable, "-c", frame],
    }.items():
        yield "{} of {}: {:.1f} s, {} MiB".format(name, rows, *_cost(load, *command))


def old_row(load: Load, folder: Path, commits: int) -> Iterator[str]:
    name = f"branches-{commits}"
    load.api.post("/projects", json={"name": name}).raise_for_status()
    graphs = {"main": [commit(number) for number in range(commits)]}
    for number in range(100):
        fork = hash_of(commits - 1 - number * commits // 200)
        graphs[f"topic-{number}"] = [commit(commits + number) | {"parents": [fork]}]
    for branch, own in graphs.items():
        graph = {"branch": branch, "head": own[-1]["hash"], "commits": own}
        load.api.post(f"/projects/{name}/commits", json=graph).raise_for_status()
    old = commit(0) | {"hash": hash_of(2 * commits), "committed_at": "2000-01-01T00:00:00Z"}
    timing = {"benchmark": "put", "metric": "time", "unit": "s", "better": "lower", "samples": [1]}
    run = {"id": str(uuid4()), "project": name, "machine": "generated", "commit": old}
    run |= {"started_at": old["committed_at"], "results": [timing]}
    seconds = load.api.post("/runs", json=run).raise_for_status().elapsed.total_seconds()
    yield f"one old run into {commits:,} commits with 100 branches: {seconds:.2f} s"


@click.command()
@click.option("--lnt", type=Path, help="LNT's program, which then imports the small runs too.")
def main(lnt: Path | None) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_service(Path(scratch, "data"), free_port()) as service,
    ):
        load = Load(service, _SERIES)
        for case, usual in ((small_runs, _RUNS), (old_row, 2_000), (tables, 30)):
            for size in (usual, 10 * usual):
                click.echo("\n".join(case(load, Path(scratch), size)))
                load.settle()
        if lnt:
            seconds = Lnt(lnt, load.database_url, Path(scratch)).seconds_to_import(_RUNS, 1.5)
            click.echo(f"LNT's import of {_RUNS:,} such runs: {_RUNS / seconds:,.1f} a second")


if __name__ == "__main__":
    main()
