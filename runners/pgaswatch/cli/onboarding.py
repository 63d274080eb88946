from pathlib import Path

import click

from pgaswatch.cli.options import config_option, here_option, read_config
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.progress import say
from pgaswatch.suite.runtimes import RUNTIMES, Runtime


@click.command()
@click.option("--kind", type=click.Choice(RUNTIMES), help="Default: told by the runtime's headers.")
@click.option("--output", type=Path, metavar="FILE", default="pgaswatch.toml", show_default=True)
@click.argument("checkout", type=Path, default=".")
def init(kind: Runtime | None, output: Path, checkout: Path) -> None:
    """Write a config for this machine and the runtime in CHECKOUT.

    Load the modules that the runtime builds with first: they are written down too.
    """
    from pgaswatch.onboarding.drafting import draft_config

    if output.exists():
        raise InputError(f"{output} exists; name another file with --output")
    output.write_text(draft_config(checkout, kind), encoding="utf-8")
    say(f"wrote {output}; read it, then try it with `pgaswatch doctor --config {output}`")


@click.command()
@config_option
@here_option
def doctor(config_file: Path, here: bool) -> None:
    """Check a config from end to end: build the tip, and launch it once at the smallest size."""
    from pgaswatch.onboarding.doctor import examine

    failed = []
    for finding in examine(read_config(config_file, here=here)):
        click.echo(f"{'ok' if finding.passed else 'FAILED':7}{finding.check:11}{finding.detail}")
        if not finding.passed:
            failed.append(finding.check)
    if failed:
        raise PgaswatchError(f"these checks failed: {', '.join(failed)}")
