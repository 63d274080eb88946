"""`pgaswatch bench`"""

from typing import TYPE_CHECKING

import click

from pgaswatch.errors import PgaswatchError
from pgaswatch.runtimes.registry import (
    RUNTIMES,
)
from pgaswatch.sizes import SIZES, Size

if TYPE_CHECKING:
    from pgaswatch.documents import Result


def _rank_counts(_context: click.Context, _option: click.Parameter, text: str) -> list[int]:
    words = [word.strip() for word in text.split(",")]
    if not all(word.isdecimal() and len(word) < 10 and int(word) > 0 for word in words):
        raise click.BadParameter(f"'{text}' is not a list of positive counts, such as 1,2,4")
    return list(dict.fromkeys(map(int, words)))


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
@click.option(
    "--ranks", default="2", show_default=True, callback=_rank_counts, help="Such as 1,2,4."
)
@click.option("--size", type=click.Choice(SIZES), default="smoke", show_default=True)
@click.option(
    "--timeout",
    type=click.IntRange(min=1, max=10**7),
    help="Seconds that a launch may take. Default: by size.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one result a line, not a table.")
def bench(
    families: tuple[str, ...],
    variants: tuple[str, ...],
    runtimes: tuple[str, ...],
    ranks: list[int],
    size: Size,
    timeout: int | None,
    as_json: bool,
) -> None:
    """Build and run the benchmarks on this machine's runtimes, with no server."""
    from pgaswatch.suite.bench import choose, run_bench
    from pgaswatch.suite.disturbance import describe_disturbance
    from pgaswatch.suite.table import print_table

    results: list[Result] = []
    selection = choose(families, runtimes, variants)
    for result in run_bench(selection, ranks, size, timeout, lambda s: click.echo(s, err=True)):
        results.append(result)
        if as_json:
            click.echo(result.model_dump_json(exclude_none=True))
    if not as_json:
        print_table(results)
    if warning := describe_disturbance(results):
        click.echo(warning, err=True)

    faults = [result for result in results if result.status not in ("ok", "unsupported")]
    for message in dict.fromkeys(result.message for result in faults):
        click.echo(f"\n{message}", err=True)
    if faults:
        names = dict.fromkeys(f"{r.benchmark} {r.variant} ({r.status})" for r in faults)
        raise PgaswatchError(f"not every benchmark gave a timing: {', '.join(names)}")
