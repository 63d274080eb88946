from pathlib import Path
from typing import TYPE_CHECKING

import click

from pgaswatch.cli.options import config_option, here_option, read_config
from pgaswatch.cli.reruns import choice_options, output_option, prepare_sharing, upload_option
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.text.progress import log

if TYPE_CHECKING:
    from pgaswatch.measuring.gate.choices import Choices


@click.command()
@config_option
@here_option
@click.option(
    "--json", "as_json", is_flag=True, help="One function a line, the largest gain first."
)
@output_option
@upload_option
@click.argument("base")
@click.argument("head")
@choice_options
def explain(
    config_file: Path,
    here: bool,
    as_json: bool,
    output: Path | None,
    upload: bool,
    base: str,
    head: str,
    choices: "Choices",
) -> None:
    """Say in which functions HEAD costs more than BASE.

    It compares them, and profiles the series that moved most in both builds, with perf or
    Valgrind. With --upload, an alert on those two commits shows the result.
    """
    from pgaswatch.batch.profiles.table import function_rows
    from pgaswatch.measuring.gate import sharing
    from pgaswatch.measuring.gate.measuring import open_ends
    from pgaswatch.system.text.decoding import printable
    from pgaswatch.system.text.tables import plain_table

    config = read_config(config_file, here=here)
    with open_ends(config, base, head, choices, exact=True, resumes=False) as ends:
        client = prepare_sharing(ends, output, upload)
        finding = ends.explain()
        link = sharing.upload(finding, "explain", ends, client) if client else None
    if output:
        sharing.save(finding, output)
    explanation, tell = finding.result.explanation, log if as_json else click.echo
    profile = explanation and explanation.profile
    if profile and as_json:
        for cost in profile.functions:
            click.echo(cost.model_dump_json())
    elif profile:
        click.echo("\n".join([*plain_table(function_rows(profile)), ""]))
    tell(printable(finding.result.summary))
    if link:
        tell(link)
    if not profile:
        raise PgaswatchError(
            f"no profile: {explanation.why_no_profile if explanation else 'no series moved'}"
        )
