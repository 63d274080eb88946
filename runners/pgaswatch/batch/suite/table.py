"""Results as a table for a person."""

import statistics
from collections.abc import Sequence
from typing import TextIO

from rich.console import Console
from rich.table import Table

from pgaswatch.batch.suite.findings import CLIFF, Finding, Findings
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.consistency.claims import CONSISTENCY_CLAIMS
from pgaswatch.system.text.units import format_value

_WIDTH_WHEN_PIPED = 1000
_TITLES = {
    **{
        claim.name: f"This claim fails: {claim.description} ({claim.name})"
        for claim in CONSISTENCY_CLAIMS
    },
    CLIFF: "Cliffs, at which one more word takes much longer:",
}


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


def print_findings(findings: Findings, file: TextIO) -> None:
    """Of the series that differ only in their params, the worst stands for the others."""
    lines = [""]
    for name, title in _TITLES.items():
        alike: dict[object, list[Finding]] = {}
        for each in sorted(findings.found, key=lambda each: each.speedup):
            if each.claim == name:
                series = each.series
                key = series.key if each.is_narrow else (series.variant, series.metric)
                alike.setdefault(key, []).append(each)
        lines += [title] if alike else []
        for worst, *others in alike.values():
            likewise = f"; likewise in {len(others)} more" if others else ""
            lines.append(f"  {worst.sentence}{likewise}")
    holding = findings.judged - {each.claim for each in findings.found}
    if names := [name for name in _TITLES if name in holding]:
        lines.append(f"No fault found against: {', '.join(names)}.")
    if findings.open_count:
        lines.append(
            f"Suspicions that the noise between launches left open: {findings.open_count}."
        )
    if len(lines) > 1:
        print(*lines, sep="\n", file=file)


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
