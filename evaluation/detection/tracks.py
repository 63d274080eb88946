"""A project's raw values, read back from the service. Nothing here depends on the detector."""

import json
import math
import pickle
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray

from evaluation.detection.serving import Json
from pgaswatch.client import Client
from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX, series_key

Floats = NDArray[np.float64]
SeriesKey = tuple[str, str, str]


@dataclass(frozen=True)
class Track:
    """One series: a point for each commit and kind of node, oldest first."""

    positions: NDArray[np.int64]
    kinds: NDArray[np.int64]
    logs: Floats
    """Logarithms of medians, negated where higher is better."""

    def on(self, kind: int) -> "Track":
        chosen = self.kinds == kind
        return Track(self.positions[chosen], self.kinds[chosen], self.logs[chosen])

    def by_kind(self) -> list["Track"]:
        return [self.on(kind) for kind in np.unique(self.kinds)]


@dataclass(frozen=True)
class Measured:
    commits: list[Json]
    position: dict[str, int]
    tracks: dict[SeriesKey, Track]

    def date(self, position: int) -> str:
        return str(self.commits[position]["committed_at"][:10])


def key_of(place: Json, series: Json) -> SeriesKey:
    """`place` names the machine and config. The API's view of a series serves as both."""
    fields = ("benchmark", "variant", "params", "ranks", "nodes", "metric")
    return place["machine"], place["config"], series_key(*(series[field] for field in fields))


def read_measured(client: Client, project: str, data: Path) -> Measured:
    """Kept in the data folder, since reading can take longer than the analysis."""
    kept = data / f"{project}.pickle"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(_read(client, project)))
    measured: Measured = pickle.loads(kept.read_bytes())
    return measured


def _read(client: Client, project: str) -> Measured:
    commits = client.items(f"/projects/{project}/commits", limit=10_000)[::-1]
    position = {commit["hash"]: index for index, commit in enumerate(commits)}
    kinds: dict[str, int] = {}
    launches: dict[SeriesKey, dict[tuple[int, int], list[float]]] = defaultdict(dict)
    pages = client.pages(f"/projects/{project}/run-documents")
    for run in (run for page in pages for run in page["items"]):
        if (at := position.get(run["commit"]["hash"])) is None:
            continue
        facts = sorted(run["environment"].items())
        of_node = [fact for fact in facts if not fact[0].startswith(BENCHMARK_FACT_PREFIX)]
        point = at, kinds.setdefault(json.dumps(of_node), len(kinds))
        for result in run["results"]:
            if result["samples"] and (value := median(result["samples"])) > 0:
                log = math.log(value) * (1 if result["better"] == "lower" else -1)
                launches[key_of(run, result)].setdefault(point, []).append(log)
    return Measured(commits, position, {key: _track(own) for key, own in launches.items()})


def _track(launches: dict[tuple[int, int], list[float]]) -> Track:
    points = sorted(launches)
    positions, kinds = np.array(points).T
    return Track(positions, kinds, np.array([median(launches[point]) for point in points]))
