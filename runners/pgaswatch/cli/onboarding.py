from pathlib import Path

import click

from pgaswatch.cli.options import config_option, here_option, read_config
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.system.runtimes.custom import KINDS
from pgaswatch.system.text.progress import log


@click.command()
@click.option(
    "--kind", type=click.Choice([*KINDS]), help="Default: detected from the runtime's files."
)
@click.option("--output", type=Path, metavar="FILE", default="pgaswatch.toml", show_default=True)
@click.option("--module", "modules", multiple=True, help="An installed release's. May be repeated.")
@click.option("--project", metavar="NAME", help="Its name on the server. Default: the runtime's.")
@click.option("--incremental", is_flag=True, help="Keep the build folder between commits.")
@click.argument("folders", type=Path, nargs=-1, metavar="[CHECKOUT | PREFIX...]")
def init(
    kind: str | None,
    output: Path,
    modules: tuple[str, ...],
    incremental: bool,
    project: str | None,
    folders: tuple[Path, ...],
) -> None:
    """Write a config for this machine and a runtime: its git CHECKOUT, or its installed releases.

    Load the modules that the runtime builds with first: they are written down too.
    """
    from pgaswatch.measuring.onboarding.config_template import (
        config_for_checkout,
        config_for_releases,
        with_project,
    )
    from pgaswatch.measuring.onboarding.detect_releases import find_releases, is_prefix

    if output.exists():
        raise InputError(f"{output} exists; name another file with --output")
    if modules or len(folders) > 1 or any(is_prefix(folder, kind) for folder in folders):
        text = config_for_releases(find_releases(folders, modules, kind))
    else:
        text = config_for_checkout(folders[0] if folders else Path(), kind, incremental=incremental)
    output.write_text(with_project(text, project) if project else text, encoding="utf-8")
    log(f"wrote {output}; read it, then try it with `pgaswatch doctor --config {output}`")


@click.command()
@config_option
@here_option
def doctor(config_file: Path, here: bool) -> None:
    """Check a config from end to end: build the tip or each release, and launch it once."""
    from pgaswatch.measuring.onboarding.doctor import examine
    from pgaswatch.system.text.secrets import mask

    failed = []
    for finding in examine(read_config(config_file, here=here)):
        status = "FAILED" if not finding.passed else "doubt" if finding.is_doubtful else "ok"
        title = f"{status:7}{finding.check:11}"
        click.echo(title + mask(finding.detail).replace("\n", "\n" + " " * len(title)))
        if not finding.passed:
            failed.append(finding.check)
    if failed:
        raise PgaswatchError(f"these checks failed: {', '.join(failed)}")
