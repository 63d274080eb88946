"""Judges a claim of consistency at a commit, by the runs that have both series of each case."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from pgaswatch.statistics.consistency.cases import (
    AT_LEAST,
    FEWEST_LAUNCHES,
    Case,
    Measured,
    judge_case,
)
from pgaswatch.statistics.consistency.claims import ConsistencyClaim
from pgaswatch.statistics.model.judgement import Judgement
from pgaswatch.statistics.model.launches import medians_of
from pgaswatch_server.results.series.histories import History, Rows

_MOST_FINDINGS = 5


class _Launches:
    """Those of one case, oldest first."""

    def __init__(self, case: Case, subject: Rows, reference: Rows) -> None:
        _, ours, theirs = np.intersect1d(subject["run"], reference["run"], return_indices=True)
        order = ours.argsort()
        self._case, self._positions = case, subject["position"][ours[order]]
        self._values = subject["value"][ours[order]], reference["value"][theirs[order]]
        self._speedups = case.speedups(*self._values)
        commits, counts = np.unique(self._positions, return_counts=True)
        medians = medians_of(self._speedups, counts)
        self.speedup_at: dict[int, float] = dict(
            zip(commits.tolist(), medians.tolist(), strict=True)
        )

    def judge(self, position: int) -> Judgement:
        """Earlier launches make up for too few of its own, but cannot outvote them."""
        start, end = self._own(position)
        found = judge_case(self._speedups[max(min(start, end - FEWEST_LAUNCHES), 0) : end].tolist())
        speedup = self.speedup_at[position]
        verdict = "undecided" if found.verdict == "holds" else found.verdict
        return Judgement(
            speedup, found.low, found.high, "holds" if speedup >= AT_LEAST else verdict
        )

    def describe(self, position: int) -> str:
        return self._case.describe(*(side[slice(*self._own(position))] for side in self._values))

    def _own(self, position: int) -> tuple[int, int]:
        start, end = self._positions.searchsorted([position, position + 1]).tolist()
        return start, end


class Consistency:
    """One claim, on one machine and config."""

    def __init__(self, claim: ConsistencyClaim, histories: Sequence[History]) -> None:
        names = [Measured.model_validate(each.series, from_attributes=True) for each in histories]
        rows = {name.key: _usable(each) for name, each in zip(names, histories, strict=True)}
        self._cases = [
            _Launches(case, rows[case.subject.key], rows[case.reference.key])
            for case in claim.cases(name for name in names if len(rows[name.key]))
        ]
        self.positions = sorted({at for case in self._cases for at in case.speedup_at})

    def verdict_at(self, position: int) -> dict[str, Any]:
        """That of its worst case, as the fields of a `CommitVerdict`."""
        cases = [case for case in self._cases if position in case.speedup_at]
        cases.sort(key=lambda case: case.speedup_at[position])
        suspected = [case for case in cases if case.speedup_at[position] < AT_LEAST] or cases[:1]
        judged = {case: case.judge(position) for case in suspected}
        failing = [case for case in suspected if judged[case].verdict == "fails"]
        findings = [case.describe(position) for case in failing[:_MOST_FINDINGS]]
        return asdict(judged[(failing or suspected)[0]]) | {"findings": findings}


def _usable(history: History) -> Rows:
    """Memory is the same whoever has the cores. A control is not the project's runtime."""
    rows = history.working_rows if history.series.unit == "B" else history.timed_rows
    return rows.compress(~rows["control"])
