"""Results as a table for a person."""

import statistics
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from pgaswatch.documents.runs import Result
from pgaswatch.system.text.units import format_value

_WIDTH_WHEN_PIPED = 1000


def print_table(results: Sequence[Result]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in ("benchmark", "metric", "params", "ranks", "variant", "median", "best half"):
        is_number = heading in ("ranks", "median", "best half")
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    table.add_column("note", overflow="fold")

    # The variants of one measurement go together, to be compared.
    measurements: dict[tuple[str, str, str, str], list[Result]] = {}
    for result in results:
        params = " ".join(f"{name}={value}" for name, value in result.params.items())
        key = (result.benchmark, result.metric, params, str(result.ranks))
        measurements.setdefault(key, []).append(result)
    for key in sorted(measurements, key=lambda key: key[:2]):
        for result in measurements[key]:
            table.add_row(*key, result.variant, *_outcome(result))

    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_WHEN_PIPED
    with console.capture() as rendered:
        console.print(table)
    for line in rendered.get().splitlines():
        print(line.rstrip())


def best_half_mean(samples: Sequence[float], better: str) -> float:
    """Of 20 samples, the mean of the best 10, as in the eager-notification paper."""
    best_first = sorted(samples, reverse=better == "higher")
    return statistics.fmean(best_first[: (len(samples) + 1) // 2])


def _outcome(result: Result) -> tuple[str, str, str]:
    if result.status != "ok":
        return result.status, "", (result.message or "").partition("\n")[0]
    return (
        format_value(statistics.median(result.samples), result.unit),
        format_value(best_half_mean(result.samples, result.better), result.unit),
        "oversubscribed" if result.oversubscribed else "disturbed" if result.disturbed else "",
    )
