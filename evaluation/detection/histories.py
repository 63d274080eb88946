"""Generates histories of one series whose true steps are known. All values are logarithms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from scipy.signal import lfilter
from scipy.stats import median_abs_deviation

from evaluation.detection.tracks import Floats, Track

_ROOM = 6
"""Commits that a planted step leaves to another, and to both ends."""


@dataclass(frozen=True)
class History:
    logs: Floats
    """A row of samples for each commit."""
    steps: list[int]
    scored_from: int = 0


Shape = Callable[[Generator], History]


def generate(shape: Shape, seed: int, count: int) -> list[History]:
    return [shape(np.random.default_rng([seed, number])) for number in range(count)]


def shapes(real_noise: Sequence[Floats] = ()) -> dict[str, Shape]:
    real = {"steps in real noise": partial(_in_real_noise, real_noise)} if real_noise else {}
    return {
        "steps in cluster noise": _in_cluster_noise,
        **real,
        "obvious step, off neighbour": _off_neighbour,
        "flips between two levels": partial(_flips, 2),
        "flips among three levels": partial(_flips, 3),
        "ramps": _ramp,
    }


def noise_of(tracks: Iterable[Track]) -> list[Floats]:
    """Each value less the median of its ten neighbours on that kind of node."""
    long = (own.logs for track in tracks for own in track.by_kind() if len(own.logs) >= 100)
    windows = (sliding_window_view(logs, 11) for logs in long)
    residuals = (each[:, 5] - np.median(np.delete(each, 5, axis=1), axis=1) for each in windows)
    return [each for each in residuals if _deviation(each) > 0]


def _in_cluster_noise(random: Generator) -> History:
    """Load that lingers, a share of distant placements, busy nights, and interrupted samples."""
    length, deviation = _length(random), _log_uniform(random, 0.004, 0.05)
    lingering = max(random.uniform(-0.5, 0.6), 0)
    shocks = random.standard_t(8, length) * deviation * np.sqrt(1 - lingering**2)
    launches = np.asarray(lfilter([1], [1, -lingering], shocks))
    is_distant = random.random(length) < max(random.uniform(-0.2, 0.2), 0)
    launches += is_distant * deviation * random.uniform(2, 7)
    launches += (random.random(length) < 0.025) * random.exponential(0.3, length)
    size = length, int(random.integers(1, 16))
    samples = random.gamma(2, deviation * random.uniform(0.1, 0.8), size)
    samples += (random.random(size) < 0.05) * random.exponential(0.4, size)
    return _planted(random, launches[:, None] + samples)


def _in_real_noise(noise: Sequence[Floats], random: Generator) -> History:
    """A moving block bootstrap, which keeps short runs of bad nights."""
    blocks = sliding_window_view(noise[int(random.integers(len(noise)))], 4)
    return _planted(random, random.choice(blocks, _length(random) // 4).reshape(-1, 1))


def _planted(random: Generator, logs: Floats) -> History:
    """A step for every 100 commits, of 2 to 12 deviations and at least 2.5%."""
    deviation, length = _deviation(np.median(logs, axis=1)), len(logs)
    steps: list[int] = []
    for at in random.integers(_ROOM, length - _ROOM, random.poisson(length / 100)).tolist():
        if all(abs(at - other) >= _ROOM for other in steps):
            logs[at:] += _sign(random) * max(deviation * _log_uniform(random, 2, 12), 0.025)
            steps.append(at)
    return History(logs, sorted(steps))


def _off_neighbour(random: Generator) -> History:
    """One of the two commits at a large step lies up to a third of the way to the other level."""
    length, deviation = _length(random), _log_uniform(random, 0.002, 0.02)
    at = int(random.integers(2 * _ROOM, length - _ROOM))
    progress = (np.arange(length) >= at).astype(float)
    neighbour = at - random.integers(2)
    progress[neighbour] = abs(progress[neighbour] - random.uniform(0.05, 1 / 3))
    size = _sign(random) * deviation * _log_uniform(random, 12, 60)
    return History((size * progress + random.normal(0, deviation, length))[:, None], [at])


def _flips(count: int, random: Generator) -> History:
    """`count` levels, each held for 6 to 25 commits on average. In half, all of them step once.

    The first flips cannot be told from steps, so only the second half is scored.
    """
    length, gap = 300, _log_uniform(random, 0.05, 0.5)
    leaves = random.random(length) < 1 / random.uniform(6, 25)
    levels = np.cumsum(leaves * random.integers(1, count, length)) % count / (count - 1)
    logs = gap * (levels + random.normal(0, random.uniform(0.02, 0.08), length))
    steps = random.integers(length // 2, length - 2 * _ROOM, random.integers(2)).tolist()
    for at in steps:
        logs[at:] += gap * random.uniform(1.5, 4)
    return History(logs[:, None], steps, length // 2)


def _ramp(random: Generator) -> History:
    """A slope over at least half of the history, which no one commit caused."""
    length, deviation = int(random.integers(100, 300)), _log_uniform(random, 0.01, 0.08)
    ends = length * random.uniform(0, 0.25), length * random.uniform(0.75, 1)
    height = _sign(random) * deviation * random.uniform(3, 12)
    logs = np.interp(np.arange(length), ends, [0, height]) + random.normal(0, deviation, length)
    logs += (random.random(length) < 0.06) * random.exponential(0.5, length)
    return History(logs[:, None], [])


def _length(random: Generator) -> int:
    return round(_log_uniform(random, 32, 300))


def _log_uniform(random: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** random.random())


def _sign(random: Generator) -> int:
    return 1 if random.random() < 0.6 else -1


def _deviation(values: Floats) -> float:
    return float(median_abs_deviation(values, scale="normal"))
