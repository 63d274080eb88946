import tempfile
from pathlib import Path

import click

from evaluation.load.dashboard import time_dashboard
from evaluation.load.lnt import Lnt
from evaluation.load.loaded_service import Load
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import running_service


@click.command()
@click.option("--series", default=5_000, show_default=True)
@click.option("--commits", default=[100, 1_000], multiple=True, show_default=True)
@click.option("--data", type=Path, help="A new folder to fill and keep. Default: a temporary one.")
@click.option("--lnt", type=Path, help="The program of an installed llvm-lnt, to measure beside.")
def main(series: int, commits: list[int], data: Path | None, lnt: Path | None) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_service(data or Path(scratch, "data"), free_port()) as service,
    ):
        load = Load(service, series)
        for length in commits:
            load.fill(length)
            click.echo(f"{series} series, from {load.commits} commits on")
            for line in load.report():
                click.echo(f"  {line}")
        if load.commits >= 1_000:
            load.settle(follow_ups=True)
            click.echo("\n".join(time_dashboard(service)))
        if lnt:
            load.settle(follow_ups=True)
            click.echo(load.beside(Lnt(lnt, load.database_url, Path(scratch))))


if __name__ == "__main__":
    main()
