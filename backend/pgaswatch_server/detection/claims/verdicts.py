"""Compares a claim's two variants within each run, where both saw the same machine conditions."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from pgaswatch.statistics.history.ratios import judge
from pgaswatch.statistics.model.judgement import Judgement
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.histories import History


def pairs_of(claim: Claim, group: Sequence[History]) -> Iterator[tuple[History, History]]:
    """Pairs each series of the subject with the matching series of the reference."""
    references = {
        _case(history.series): history
        for history in group
        if history.series.variant == claim.reference
    }
    for history in group:
        series = history.series
        in_scope = series.metric in (claim.metrics or [series.metric]) and all(
            series.params.get(key) == value for key, value in claim.params.items()
        )
        if series.variant == claim.subject and in_scope and _case(series) in references:
            yield history, references[_case(series)]


def _case(series: Series) -> tuple[object, ...]:
    params = json.dumps(series.params, sort_keys=True)
    return series.metric, series.unit, series.better, params, series.ranks, series.nodes


def judge_claim(claim: Claim, group: Sequence[History]) -> dict[int, Judgement]:
    """Maps each commit's position to its judgement, oldest first."""
    speedups: defaultdict[int, defaultdict[int, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for subject, reference in pairs_of(claim, group):
        sign = 1 if subject.series.better == "higher" else -1
        rows = reference.timed_rows
        theirs = dict(zip(rows["run"].tolist(), rows["value"].tolist(), strict=True))
        for run, value, position in subject.timed_rows[["run", "value", "position"]].tolist():
            if value and theirs.get(run):
                speedups[position][run].append(sign * (math.log(value) - math.log(theirs[run])))
    positions = sorted(speedups)
    history = [[fmean(pairs) for pairs in speedups[at].values()] for at in positions]
    return dict(zip(positions, judge(history, claim.at_least), strict=True))
