"""Generated projects that are large in one way, and usual in every other."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any
from uuid import uuid4

from evaluation.load.generated_runs import commit, hash_of
from evaluation.load.loaded_service import Load

Json = dict[str, Any]
_QUIET_COMMITS = 10
_RESULTS_A_REQUEST = 20_000


@dataclass(frozen=True)
class Shape:
    commits: int = 40
    measured: int = 40
    """Of the newest commits."""
    branches: int = 2
    places: int = 1
    """Machines and configs."""
    series: int = 20
    """Of each place, two to a benchmark."""
    steps: int = 4
    """Each makes one benchmark slower, and so raises an alert on each machine."""
    steady: int = 0
    """How many of the first benchmarks have no step."""
    has_graph: bool = True

    def run(self, project: str, number: int, place: int = 0, series: int | None = None) -> Json:
        chance, moving = random.Random(f"{number} {place}"), self.series // 2 - self.steady
        first = self.commits - self.measured + _QUIET_COMMITS
        taken = (number - first) * self.steps // (self.measured - 2 * _QUIET_COMMITS) + 1
        results = []
        for index in range(series or self.series):
            turn = index // 2 - self.steady
            own = len(range(turn, min(taken, self.steps), moving)) if turn >= 0 else 0
            name = {"benchmark": f"benchmark-{index // 2}", "ranks": 1 + index % 2}
            timing = {"metric": "time", "unit": "s", "better": "lower"}
            results.append(name | timing | {"samples": [1.2**own * chance.gauss(1, 0.003)]})
        where = {"machine": f"machine-{place // 2}", "config": f"config-{place % 2}"}
        when = {"commit": commit(number), "started_at": commit(number)["committed_at"]}
        return {"id": str(uuid4()), "project": project, **where, **when, "results": results}

    def topic(self, number: int, age: int, version: int = 0) -> Json:
        """The graph of a branch of one commit, which forks so many commits before main's head."""
        own = commit(self.commits + 100) | {"hash": hash_of(10**6 + 1_000 * version + number)}
        own["parents"] = [hash_of(self.commits - 1 - age)]
        return {"branch": f"topic-{number}", "head": own["hash"], "commits": [own]}

    def merged_commit(self) -> Json:
        """Of a branch that was merged in the middle of the history."""
        return commit(self.commits // 2 - 2) | {"hash": hash_of(2 * 10**6)}

    def fill(self, load: Load, project: str) -> None:
        def post(route: str, body: Json) -> None:
            load.api.post(route, json=body).raise_for_status()

        post("/projects", {"name": project})
        with load.workers_paused(2):
            if self.has_graph:
                main = {"branch": "main", "head": hash_of(self.commits - 1)}
                line, side = [*map(commit, range(self.commits))], self.merged_commit()
                line[self.commits // 2]["parents"].append(side["hash"])
                graphs = [main | {"commits": [*line, side]}]
                ages = (10 + at * self.commits // 2 // self.branches for at in range(self.branches))
                for graph in [*graphs, *map(self.topic, range(self.branches), ages)]:
                    post(f"/projects/{project}/commits", graph)
            runs = self._runs(project)
            while some := list(islice(runs, min(_RESULTS_A_REQUEST // self.series, 5_000))):
                post("/runs/batch", {"runs": some})
            load.database.execute("ANALYZE")
        load.settle()
        load.database.execute("VACUUM ANALYZE")

    def _runs(self, project: str) -> Iterator[Json]:
        numbers = range(self.commits - self.measured, self.commits)
        return (self.run(project, *each) for each in product(numbers, range(self.places)))


# Each takes 1 for the usual size.
SHAPES: dict[str, Callable[[int], Shape]] = {
    "runs": lambda times: Shape(2_000 * times, 2_000 * times, series=2, has_graph=False),
    "branches": lambda times: Shape(commits=2_000 * times, branches=10 * times),
    "series": lambda times: Shape(series=500 * times),
    "machines": lambda times: Shape(60, 60, places=10 * times, series=40, steps=40),
    "alerts": lambda times: Shape(2_020, 2_020, series=100, steps=200 * times, steady=1),
}
