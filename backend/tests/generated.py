"""Made-up commits and timings, and a project to upload them to."""

import hashlib
import math
import random
from datetime import datetime, timedelta, timezone
from uuid import uuid4

BAD = 10
START = datetime(2026, 1, 1, tzinfo=timezone.utc)


def sha(label):
    return hashlib.sha1(str(label).encode()).hexdigest()


def night(number, hours=0):
    return (START + timedelta(days=number, hours=hours)).isoformat()


def commit(number, **changes):
    return {
        "hash": sha(number),
        "parents": [sha(number - 1)] if number else [],
        "committed_at": (START + timedelta(hours=number)).isoformat(),
        "subject": f"Change {number}",
        **changes,
    }


def result(value=1.0, **changes):
    return {
        "benchmark": "minigmg",
        "metric": "solve_time",
        "unit": "s",
        "better": "lower",
        "samples": [value],
        **changes,
    }


def noisy(value, *seed, deviation=0.002):
    return value * math.exp(random.Random(repr(seed)).gauss(0, deviation))


def level(number, factor=1.12, at=BAD):
    return factor if number >= at else 1.0


def upload_step(project, numbers=range(16), **changes):
    project.measure(numbers, lambda number: [result(noisy(level(number), number), **changes)])


class Project:
    def __init__(self, service, api, **settings):
        self.service, self.api = service, api
        self.name = f"project-{uuid4().hex[:8]}"
        self.route = f"/projects/{self.name}"
        api.post("/projects", json={"name": self.name, **settings}).raise_for_status()

    def run(self, at, results, **changes):
        return {
            "id": str(uuid4()),
            "project": self.name,
            "machine": "cluster-a",
            "commit": commit(at) if isinstance(at, int) else at,
            "started_at": night(at if isinstance(at, int) else 0),
            "results": results,
            **changes,
        }

    def upload(self, at, results, **changes):
        run = self.run(at, results, **changes)
        response = self.api.post("/runs", json=run)
        assert response.status_code == 201, response.text
        return run

    def measure(self, numbers, results_at, **changes):
        """Uploads a run of each commit. `results_at` gives a commit's results from its number."""
        for number in numbers:
            self.upload(number, results_at(number), **changes)

    def patch(self, route, **fields):
        return self.api.patch(route, json=fields).raise_for_status().json()

    def token(self, role, **changes):
        new = {"name": uuid4().hex, "role": role, "project": self.name, **changes}
        return self.api.post("/tokens", json=new).raise_for_status().json()

    def push(self, commits, branch="main"):
        graph = {"branch": branch, "head": commits[-1]["hash"], "commits": commits}
        self.api.post(f"{self.route}/commits", json=graph).raise_for_status()

    def items(self, route, **params):
        return self.api.get(route, params=params).raise_for_status().json()["items"]

    def series(self, **filters):
        return self.items(f"{self.route}/series", **filters)

    def history(self, **params):
        [series] = self.series()
        return self.items(f"/series/{series['id']}/history", **params)

    def alerts(self, **params):
        self.service.wait_until_analysed()
        return self.items(f"{self.route}/alerts", **params)
