"""Many runs in one request."""

import random
from itertools import pairwise

import pytest

from backend.tests.generated import Project, commit, level, noisy, result, sha


@pytest.fixture
def project(service, api):
    return Project(service, api)


def send(project, runs, **fields):
    return project.api.post("/runs/batch", json={"runs": runs, **fields})


def test_it_counts_what_was_known_also_within_itself(project):
    first = project.upload(0, [result()])
    second = project.run(1, [result(2.0), result(3.0, ranks=2)])

    answer = send(project, [first, second, second])

    assert (answer.status_code, answer.json()) == (200, {"stored": 1, "known": 2})
    stored = project.api.get(f"/runs/{second['id']}").json()["results"]
    assert [each["samples"] for each in stored] == [[2.0], [3.0]]


@pytest.mark.parametrize(
    ("fault", "field"),
    [({"unit": "B"}, "runs[1].results[0].unit"), ({"samples": [-1]}, "runs[1].results[0].samples")],
)
def test_one_bad_run_is_named_and_nothing_is_stored(project, fault, field):
    answer = send(project, [project.run(0, [result()]), project.run(1, [result(**fault)])])

    assert (answer.status_code, field in answer.json()["detail"]) == (422, True), answer.text
    assert project.items(f"{project.route}/runs") == []


def test_a_token_must_cover_every_machine(project):
    token = project.token("upload", machine="cluster-a")["token"]
    runs = [project.run(0, [result()]), project.run(1, [result()], machine="cluster-b")]

    answer = project.api.post(
        "/runs/batch", json={"runs": runs}, headers={"Authorization": f"Bearer {token}"}
    )

    assert (answer.status_code, project.items(f"{project.route}/runs")) == (403, [])


def test_it_is_refused_if_another_import_came_first(project):
    project.upload(0, [result()], context={"imported_from": "other.csv"})
    runs = [project.run(number, [result()]) for number in (0, 1)]

    assert send(project, runs, imported_runs={sha(0): 0, sha(1): 0}).status_code == 412
    assert send(project, runs, imported_runs={sha(0): 1, sha(1): 0}).status_code == 200


@pytest.mark.parametrize("seed", range(3))
def test_batches_leave_the_histories_and_alerts_that_single_uploads_do(service, api, seed):
    chance = random.Random(seed)
    topic = [commit(100, parents=[sha(5)]), commit(101)]
    launches = [(commit(number), "main", level(number)) for number in range(16)]
    launches += [(each, "topic", 1.0) for each in topic]
    chance.shuffle(launches)
    cuts = [0, *sorted(chance.sample(range(1, len(launches)), 2)), len(launches)]

    def outcome(upload):
        project = Project(service, api)
        if seed:
            project.push([commit(number) for number in range(8 * seed)])
        runs = []
        for at, branch, value in launches:
            unit, scale = ("ms", 1e3) if runs and at["hash"] < "4" else ("s", 1)
            timing = result(scale * noisy(value, at["hash"]), unit=unit)
            runs.append(project.run(at, [timing], branch=branch))
        for start, end in pairwise(cuts):
            upload(project, runs[start:end])
        route = f"{project.route}/commits"
        histories = [
            [each["hash"] for each in project.items(route, branch=name)]
            for name in ("main", "topic")
        ]
        return histories, [(each["bad_commit"], each["summary"]) for each in project.alerts()]

    def singly(project, runs):
        for run in runs:
            project.api.post("/runs", json=run).raise_for_status()

    histories, alerts = outcome(lambda project, runs: send(project, runs).raise_for_status())

    assert (histories, alerts) == outcome(singly)
    assert (len(histories[0]), len(alerts)) == (16, 1)
