"""Compares the changes that a detector reports with the planted steps."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tempfile import NamedTemporaryFile

import numpy as np

from evaluation.detection.histories import History
from pgaswatch_server.hosting.cli.detect_file import detect_in_file

_TOLERANCE = 2

Detector = Callable[[Sequence[History]], list[list[int]]]
"""For each history, the first commit after each change."""


@dataclass
class Score:
    planted: int = 0
    found: int = 0
    exact: int = 0
    false: int = 0
    commits: int = 0

    @property
    def f1(self) -> float:
        return 2 * self.found / max(self.planted + self.found + self.false, 1)

    @property
    def exact_share(self) -> float:
        """Of the planted steps, found or not."""
        return self.exact / max(self.planted, 1)

    @property
    def false_per_1000(self) -> float:
        return 1000 * self.false / self.commits

    def __str__(self) -> str:
        steps = f"F1 {self.f1:.3f}  exact commit {self.exact_share:.3f}" if self.planted else ""
        return f"{steps:28}  false per 1,000 commits {self.false_per_1000:5.2f}"


def score(histories: Sequence[History], changes: list[list[int]]) -> Score:
    """A step is found by one change within two commits. Every other change is false."""
    total = Score()
    for history, reported in zip(histories, changes, strict=True):
        # Steps are more than twice the tolerance apart, so no change is near two of them.
        near = {at for at in reported for step in history.steps if abs(at - step) <= _TOLERANCE}
        found = sum(any(abs(at - step) <= _TOLERANCE for at in near) for step in history.steps)
        total.planted += len(history.steps)
        total.found += found
        total.exact += len(near.intersection(history.steps))
        total.false += sum(at >= history.scored_from or at in near for at in reported) - found
        total.commits += len(history.logs) - history.scored_from
    return total


def pgaswatch(histories: Sequence[History]) -> list[list[int]]:
    with NamedTemporaryFile("w", suffix=".jsonl") as file:
        for number, history in enumerate(histories):
            print(json.dumps({"id": number, "samples": np.exp(history.logs).tolist()}), file=file)
        file.flush()
        return [json.loads(line)["changes"] for line in detect_in_file(file.name)]
