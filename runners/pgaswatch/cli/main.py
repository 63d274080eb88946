"""The `pgaswatch` command."""

import click

from pgaswatch.cli.exit_status import run_command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pgaswatch")
def cli() -> None:
    """Find the commit that made a PGAS runtime slower."""


def main() -> None:
    run_command(cli)
