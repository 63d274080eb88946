"""Other change point detectors, each given every commit's median.

Each gets the best settings of a small grid, by its F1 on the planted steps of another seed, and
keeps them for every shape.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import pairwise, product
from typing import Any

import numpy as np

from evaluation.detection.histories import History
from evaluation.detection.scores import Detector, score
from evaluation.detection.tracks import Floats


@dataclass(frozen=True)
class Peer:
    module: str
    find: Callable[..., list[int]]
    grid: dict[str, list[float]]

    def tuned(self, training: Sequence[History]) -> tuple[Detector, dict[str, float]]:
        grid = [dict(zip(self.grid, each, strict=True)) for each in product(*self.grid.values())]
        best = max(grid, key=lambda each: score(training, self._detect(each, training)).f1)
        return partial(self._detect, best), best

    def _detect(self, settings: dict[str, float], histories: Sequence[History]) -> list[list[int]]:
        module = import_module(self.module)
        return [self.find(module, np.median(each.logs, axis=1), **settings) for each in histories]


def _asv(step_detect: Any, logs: Floats, threshold: float, shortest: int) -> list[int]:
    """Its `detect_regressions` filters by size and length too, but drops improvements."""
    segments = step_detect.detect_steps(np.exp(logs).tolist())
    lasting = [(start, level) for start, end, level, *_ in segments if end - start >= shortest]
    return [at for (_, old), (at, new) in pairwise(lasting) if abs(np.log(new / old)) >= threshold]


def _otava(analysis: Any, logs: Floats, **settings: float) -> list[int]:
    points, _ = analysis.compute_change_points(np.exp(logs).tolist(), **settings)
    return [int(point.index) for point in points]


def _ruptures(ruptures: Any, logs: Floats, gamma: float, penalty: float) -> list[int]:
    """Kernel change point detection, on values in units of the usual gap between neighbours."""
    scaled = (logs - logs[0]) / max(float(np.median(np.abs(np.diff(logs)))), 1e-3)
    search = ruptures.KernelCPD("rbf", min_size=3, params={"gamma": gamma})
    return [int(at) for at in search.fit_predict(scaled, pen=penalty)[:-1]]


PEERS = {
    "asv": Peer("asv.step_detect", _asv, {"threshold": [0, 0.02, 0.04], "shortest": [2, 4, 6]}),
    "Otava": Peer(
        "otava.analysis",
        _otava,
        {"max_pvalue": [0.01, 1e-3, 1e-4, 1e-5], "min_magnitude": [0, 0.02]},
    ),
    "ruptures": Peer("ruptures", _ruptures, {"gamma": [0.03, 0.1, 0.3], "penalty": [2, 3, 4, 6]}),
}
