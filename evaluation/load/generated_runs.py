"""Generated runs of a large project, with heavy-tailed noise and a step now and then."""

import hashlib
import json
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import Any
from uuid import uuid4

import numpy as np

PROJECT, MACHINE = "generated", "generated"
_START = datetime(2022, 1, 1, tzinfo=UTC)
_SAMPLES = 10
_COMMITS_A_STEP, _SERIES_A_STEP = 40, 50


def hash_of(number: int) -> str:
    return hashlib.sha1(str(number).encode()).hexdigest()


def commit(number: int) -> dict[str, Any]:
    return {
        "hash": hash_of(number),
        "parents": [hash_of(number - 1)] if number else [],
        "committed_at": (_START + timedelta(days=number)).isoformat(),
        "subject": f"Generated commit {number}",
    }


class Generator:
    def __init__(self, series: int) -> None:
        names = product(range(series), range(5), range(5), range(10))
        self.series = [
            {
                "benchmark": f"benchmark-{benchmark}",
                "variant": f"variant-{variant}",
                "params": {"bytes": 8**size},
                "ranks": 2**scale,
                "metric": "time",
                "unit": "s",
                "better": "lower",
            }
            for _, (benchmark, variant, size, scale) in zip(range(series), names, strict=False)
        ]

    def samples(self, number: int) -> list[list[float]]:
        count, chance = len(self.series), np.random.default_rng(number)
        levels = 0.01 * chance.standard_t(5, count)
        for step in range(1, number // _COMMITS_A_STEP + 1):
            first = 7 * step * _SERIES_A_STEP % count
            levels[first : first + _SERIES_A_STEP] += 0.1 if step % 3 else -0.1
        noise = chance.exponential(0.01, (count, _SAMPLES))
        samples: list[list[float]] = (1e-3 * np.exp(levels[:, None] + noise)).round(12).tolist()
        return samples

    def run(self, number: int) -> bytes:
        results = zip(self.series, self.samples(number), strict=True)
        run = {
            "id": str(uuid4()),
            "project": PROJECT,
            "machine": MACHINE,
            "commit": commit(number),
            "started_at": commit(number)["committed_at"],
            "results": [{**series, "samples": samples} for series, samples in results],
        }
        return json.dumps(run).encode()
