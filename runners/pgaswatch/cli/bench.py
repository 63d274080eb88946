"""`pgaswatch bench`"""

import sys
from typing import TYPE_CHECKING

import click

from pgaswatch.cli.options import rank_counts
from pgaswatch.documents.sizes import SIZES, Size
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.progress import log

if TYPE_CHECKING:
    from pgaswatch.documents.runs import Result


@click.command()
@click.option("--family", "families", multiple=True, help="May be repeated. Default: all.")
@click.option("--variant", "variants", multiple=True, help="Such as shmem/rma. May be repeated.")
@click.option(
    "--runtime",
    "runtimes",
    multiple=True,
    type=click.Choice([*RUNTIMES]),
    help="May be repeated. Default: all that are found.",
)
@click.option("--ranks", callback=rank_counts, help="Such as 1,2,4. Default: 2, or 1 for counts.")
@click.option(
    "--count-instructions", "counts", is_flag=True, help="Of one operation, in place of times."
)
@click.option("--size", type=click.Choice(SIZES), default="smoke", show_default=True)
@click.option(
    "--timeout",
    type=click.IntRange(min=1, max=10**7),
    help="Seconds that a launch may take. Default: by size.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one result a line, not a table.")
@click.option(
    "--findings/--no-findings",
    default=None,
    help="End with the faults that need no history. Default: unless --json.",
)
def bench(
    families: tuple[str, ...],
    variants: tuple[str, ...],
    runtimes: tuple[str, ...],
    ranks: list[int],
    counts: bool,
    size: Size,
    timeout: int | None,
    as_json: bool,
    findings: bool | None,
) -> None:
    """Build and run the benchmarks on this machine's runtimes, with no server."""
    from pgaswatch.batch.suite.bench import choose, families_to_count, open_bench
    from pgaswatch.batch.suite.disturbance import describe_disturbance
    from pgaswatch.batch.suite.table import print_findings, print_table

    results: list[Result] = []
    selection = choose(families_to_count(families) if counts else families, runtimes, variants)
    with open_bench(size, timeout, log) as opened:
        for result in opened.run(selection, ranks or [1 if counts else 2], counts):
            results.append(result)
            if as_json:
                click.echo(result.model_dump_json(exclude_none=True))
        if not as_json:
            print_table(results)
        if not counts and (not as_json if findings is None else findings):
            print_findings(opened.findings(), sys.stderr if as_json else sys.stdout)
    if warning := describe_disturbance(results):
        click.echo(warning, err=True)

    faults = [result for result in results if result.status not in ("ok", "unsupported")]
    for message in dict.fromkeys(result.message for result in faults):
        click.echo(f"\n{message}", err=True)
    if faults:
        names = dict.fromkeys(f"{r.benchmark} {r.variant} ({r.status})" for r in faults)
        raise PgaswatchError(f"not every benchmark gave a timing: {', '.join(names)}")
    if counts and not any(result.status == "ok" for result in results):
        raise PgaswatchError(f"nothing was counted: {results[0].message}")
