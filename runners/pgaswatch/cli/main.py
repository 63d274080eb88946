"""The `pgaswatch` command."""

import click

from pgaswatch.cli.agent import agent
from pgaswatch.cli.bench import bench
from pgaswatch.cli.bisect import bisect
from pgaswatch.cli.compare import compare
from pgaswatch.cli.corrections import corrections, delete_project, direction, join, retract, undo
from pgaswatch.cli.explain import explain
from pgaswatch.cli.exporting import export
from pgaswatch.cli.importing import import_
from pgaswatch.cli.onboarding import doctor, init
from pgaswatch.cli.report import report
from pgaswatch.cli.run import run, upload
from pgaswatch.cli.server import backup, detect, restore, up
from pgaswatch.system.exit_status import run_command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pgaswatch")
def cli() -> None:
    """Find the commit that made a PGAS runtime slower."""


cli.add_command(up)
cli.add_command(init)
cli.add_command(doctor)
cli.add_command(run)
cli.add_command(agent)
cli.add_command(compare)
cli.add_command(report)
cli.add_command(bisect)
cli.add_command(explain)
cli.add_command(upload)
cli.add_command(import_)
cli.add_command(export)
cli.add_command(retract)
cli.add_command(join)
cli.add_command(direction)
cli.add_command(corrections)
cli.add_command(undo)
cli.add_command(delete_project)
cli.add_command(bench)
cli.add_command(detect)
cli.add_command(backup)
cli.add_command(restore)


def main() -> None:
    run_command(cli)
