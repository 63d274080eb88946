"""Sums up one machine's comparisons of two releases."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from shlex import join
from typing import Literal, get_args

from pydantic import BaseModel, Field, computed_field

from pgaswatch.job_documents import Comparison, SeriesVerdict
from pgaswatch.statistics.constants import MOST_ROUNDS
from pgaswatch.statistics.experiments.coverage import Omission, describe_omissions
from pgaswatch.system.text.causes import cause_in
from pgaswatch.system.text.changes import describe_ratio
from pgaswatch.system.text.units import is_time_or_rate

Movement = Literal["broke", "regression", "improvement"]

_LONGEST_CAUSE = 60


class Place(BaseModel):
    machine: str
    config: str

    def describe(self) -> str:
        return f"{self.machine} ({self.config})"


class PlacedComparison(Comparison):
    machine: str
    config: str
    series_id: int | None = Field(default=None, description="Null if no run has the series.")


class Finding(BaseModel):
    """The series of one family and scale that have the same verdict."""

    verdict: Movement
    heading: str = Field(description="The same for a place's findings of one verdict.")
    benchmark: str
    ranks: int
    nodes: int
    series_count: int
    compared_count: int = Field(description="All compared series of that family and scale.")
    median: PlacedComparison = Field(description="Of two in the middle, the smaller.")
    median_change: str = Field(description="In words. Of two in the middle, it lies between them.")
    largest: PlacedComparison
    alerts: list[int] = Field(description="Those that moved one of the series in that direction.")

    @computed_field(description="Its row of the report, by the columns' titles.")
    def cells(self) -> dict[str, str]:
        return self.row()

    def row(self) -> dict[str, str]:
        series = self.largest.series
        params = ", ".join(f"{name}={value}" for name, value in sorted(series.params.items()))
        name = [
            series.variant != "default" and series.variant,
            series.metric,
            params and f"({params})",
        ]
        ranks = f"{self.ranks} rank{'s' * (self.ranks > 1)}"
        return {
            "Family": self.benchmark,
            "Scale": ranks if self.nodes == 1 else f"{ranks} on {self.nodes} nodes",
            "Series": f"{self.series_count} of {self.compared_count}",
            "Change": self._change(),
            "Most affected": " ".join(part for part in name if part),
        }

    def _change(self) -> str:
        if self.verdict == "broke":
            cause = cause_in(self.largest.message)
            return cause if len(cause) <= _LONGEST_CAUSE else f"{cause[: _LONGEST_CAUSE - 1]}…"
        usual, most = self.median_change, _in_words(self.largest)
        return most if usual == most else f"median {usual}, up to {most}"


class PlaceFindings(Place):
    verdicts: dict[SeriesVerdict, int]
    not_compared: dict[Omission, int]
    findings: list[Finding]
    summary: str
    to_settle: str | None = Field(description="What would decide the series that are unclear.")


def findings_at(
    place: Place,
    comparisons: Sequence[Comparison],
    names: tuple[str, str],
    not_compared: Mapping[Omission, int],
    notes: Iterable[str] = (),
    alerts_of: Callable[[Comparison], Iterable[int]] = lambda _: (),
) -> PlaceFindings:
    """`names` are the two releases'. `notes` are further sentences for the summary."""
    verdicts = Counter(each.verdict for each in comparisons)
    moved = (each for each in comparisons if each.verdict in ("regression", "improvement"))
    are_speeds = all(is_time_or_rate(each.unit) or each.series.is_count for each in moved)
    headings: dict[Movement, str] = {
        "broke": "Stopped working",
        "regression": "Slower" if are_speeds else "Slower or larger",
        "improvement": "Faster" if are_speeds else "Faster or smaller",
    }
    sentences = [_tally(verdicts, headings), *notes, describe_omissions(not_compared).strip()]
    return PlaceFindings(
        machine=place.machine,
        config=place.config,
        verdicts=verdicts,
        not_compared=dict(not_compared),
        findings=_findings(place, comparisons, headings, alerts_of),
        summary=" ".join(filter(None, sentences)),
        to_settle=_to_settle(comparisons, names, bool(not_compared.get("unlike"))),
    )


def _tally(verdicts: Counter[SeriesVerdict], headings: Mapping[Movement, str]) -> str:
    counts = [
        f"{verdicts['improvement']:,} got {headings['improvement'].lower()}",
        f"{verdicts['regression']:,} got {headings['regression'].lower()}",
        *([f"{verdicts['broke']:,} stopped working"] if verdicts["broke"] else []),
        f"{verdicts['unchanged']:,} did not change",
        *([f"{verdicts['unclear']:,} could not be told from noise"] if verdicts["unclear"] else []),
    ]
    return f"Of {verdicts.total():,} series, {', '.join(counts)}." if verdicts else ""


def _to_settle(
    comparisons: Sequence[Comparison], names: tuple[str, str], unlike: bool
) -> str | None:
    unclear = [each for each in comparisons if each.verdict == "unclear"]
    tried = [each for each in unclear if each.launches >= MOST_ROUNDS]
    families = sorted({each.series.benchmark for each in unclear if each.launches < MOST_ROUNDS})
    sentences = []
    if families or unlike:
        chosen = [] if unlike else [word for family in families for word in ("--family", family)]
        command = join(["pgaswatch", "report", *names, "--config", "FILE", *chosen])
        sentences.append(f"More launches, taken in turns, could settle the rest: {command}")
    if tried:
        sentences.insert(
            0,
            f"{len(tried):,} stayed open after {MOST_ROUNDS} launches of each release, and would "
            "take a quieter machine, a larger suite.size or --count-instructions.",
        )
    return " ".join(sentences) or None


def _findings(
    place: Place,
    comparisons: Sequence[Comparison],
    headings: Mapping[Movement, str],
    alerts_of: Callable[[Comparison], Iterable[int]],
) -> list[Finding]:
    def cell_of(row: Comparison) -> tuple[str, int, int]:
        return row.series.benchmark, row.series.ranks, row.series.nodes

    def placed(row: Comparison) -> PlacedComparison:
        return PlacedComparison(**dict(row) | {"machine": place.machine, "config": place.config})

    compared, findings = Counter(map(cell_of, comparisons)), []
    for verdict in get_args(Movement):
        cells = defaultdict(list)
        for row in sorted(comparisons, key=lambda row: -abs(_log_ratio(row))):
            if row.verdict == verdict:
                cells[cell_of(row)].append(row)
        findings += [
            Finding(
                verdict=verdict,
                heading=headings[verdict],
                benchmark=cell[0],
                ranks=cell[1],
                nodes=cell[2],
                series_count=len(rows),
                compared_count=compared[cell],
                median=placed(rows[len(rows) // 2]),
                median_change=_median_in_words(rows),
                largest=placed(rows[0]),
                alerts=sorted({alert for row in rows for alert in alerts_of(row)}),
            )
            for cell, rows in sorted(cells.items())
        ]
    return findings


def _log_ratio(row: Comparison) -> float:
    """Of the change that its words give."""
    ratio = row.difference().cost_ratio()
    return math.log(ratio) if ratio else math.inf


def _in_words(row: Comparison) -> str:
    return row.describe() if row.intermittent else row.difference().words() or "–"


def _median_in_words(rows: Sequence[Comparison]) -> str:
    upper, lower = rows[(len(rows) - 1) // 2], rows[len(rows) // 2]
    middle = (_log_ratio(upper) + _log_ratio(lower)) / 2
    if upper is lower or upper.intermittent or lower.intermittent or not abs(middle) < 700:
        return _in_words(lower)
    metric = lower.series.metric
    return describe_ratio(math.exp(middle), lower.unit, metric=metric, better=lower.better)
