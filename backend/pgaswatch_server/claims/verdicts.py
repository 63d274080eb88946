"""Compares a claim's two variants within each run, where they shared the machine's mood."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from pgaswatch_server.claims.schemas import Claim
from pgaswatch_server.series.histories import History
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.ratios import Judgement, judge


def pairs_of(claim: Claim, family: Sequence[History]) -> Iterator[tuple[History, History]]:
    """Each of the subject's series, with the reference's that differs in nothing else."""
    references = {_case(it.series): it for it in family if it.series.variant == claim.reference}
    for history in family:
        series = history.series
        in_scope = series.metric in (claim.metrics or [series.metric]) and all(
            series.params.get(key) == value for key, value in claim.params.items()
        )
        if series.variant == claim.subject and in_scope and _case(series) in references:
            yield history, references[_case(series)]


def _case(series: Series) -> tuple[object, ...]:
    params = json.dumps(series.params, sort_keys=True)
    return series.metric, series.unit, series.better, params, series.ranks, series.nodes


def judge_claim(claim: Claim, family: Sequence[History]) -> dict[int, Judgement]:
    """By the commit's position, oldest first."""
    speedups: defaultdict[int, defaultdict[int, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for subject, reference in pairs_of(claim, family):
        sign = 1 if subject.series.better == "higher" else -1
        rows = reference.timed_rows
        theirs = dict(zip(rows["run"].tolist(), rows["value"].tolist(), strict=True))
        for run, value, position in subject.timed_rows[["run", "value", "position"]].tolist():
            if value and theirs.get(run):
                speedups[position][run].append(sign * (math.log(value) - math.log(theirs[run])))
    positions = sorted(speedups)
    history = [[fmean(pairs) for pairs in speedups[at].values()] for at in positions]
    return dict(zip(positions, judge(history, claim.at_least), strict=True))
