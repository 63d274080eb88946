"""Times every route, Python method and command, at a usual size and at ten times that.

python -m evaluation.load.growth [--shape NAME]... [--all]
"""

import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import click

from evaluation.load import transfers
from evaluation.load.calls import Calls, routes_of
from evaluation.load.generated_runs import PROJECT
from evaluation.load.loaded_service import Load
from evaluation.load.shapes import SHAPES
from pgaswatch.cli.main import cli
from pgaswatch.client import Client
from pgaswatch.queries import Project
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import running_service

_TRANSFERS = "transfers"
# Below this, a call's time is mostly chance.
_NOTABLE_SECONDS = 0.05


def _table(usual: Mapping[str, float], large: Mapping[str, float], is_whole: bool) -> Iterator[str]:
    for name in sorted(usual.keys() & large.keys(), key=lambda name: usual[name] - large[name]):
        growth = large[name] / usual[name]
        has_grown = growth > 2 and large[name] > _NOTABLE_SECONDS
        if is_whole or has_grown or " of " in name:
            yield f"  {name:<48}{usual[name]:8.3f} s{large[name]:8.3f} s{growth:6.1f}×"


def _not_timed(load: Load, timed: Collection[str]) -> list[str]:
    methods = (f"{kind.__name__}.{name}" for kind in (Client, Project) for name in vars(kind))
    everything = {*routes_of(load), *(f"pgaswatch {name}" for name in cli.commands)}
    everything |= {name for name in methods if "._" not in name}
    return sorted(everything.difference(timed, (name.partition(" of ")[0] for name in timed)))


@click.command()
@click.option("--shape", "shapes", type=click.Choice([*SHAPES, _TRANSFERS]), multiple=True)
@click.option("--all", "is_whole", is_flag=True, help="Also list the calls that hardly grow.")
def main(shapes: Collection[str], is_whole: bool) -> None:
    for name in shapes or [*SHAPES, _TRANSFERS]:
        click.echo(f"{name}: usual, and ten times that")
        if name == _TRANSFERS:
            transfers.main([], standalone_mode=False)
            continue
        with (
            tempfile.TemporaryDirectory() as scratch,
            running_service(Path(scratch, "data"), free_port()) as service,
        ):
            load, seconds = Load(service, 1), []
            load.api.delete(f"/projects/{PROJECT}", params={"confirm": PROJECT}).raise_for_status()
            for times in (1, 10):
                shape, project = SHAPES[name](times), f"{name}-{times}"
                shape.fill(load, project)
                counts = service.get(f"/projects/{project}/alert-counts")["counts"]
                click.echo(f"  {shape}: {sum(each['count'] for each in counts):,} alerts")
                calls = Calls(load, shape, project, Path(scratch))
                calls.make_all()
                seconds.append(calls.seconds)
            click.echo("\n".join(_table(seconds[0], seconds[1], is_whole)))
            click.echo(f"  not timed: {', '.join(_not_timed(load, seconds[1]))}")


if __name__ == "__main__":
    main()
