"""Series that are no longer reported, while their machine goes on."""

import random

import pytest

from backend.tests.generated import result, sha


def stopped(project):
    rows = project.items(f"{project.route}/stopped-series")
    return [(row["metric"], row["last_commit"], row["missed_commits"]) for row in rows]


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_series_is_listed_after_three_of_its_usual_intervals(project, is_shuffled):
    reported_at = {
        "steady": range(30),
        "just missing": range(28),
        "gone": range(27),
        "long gone": range(4),
        "weekly": range(0, 25, 7),
        "rare and gone": range(0, 13, 4),
    }
    numbers = list(range(30))
    if is_shuffled:
        random.Random(0).shuffle(numbers)

    project.measure(
        numbers,
        lambda number: [result(metric=name) for name, at in reported_at.items() if number in at],
    )

    assert stopped(project) == [
        ("gone", sha(26), 3),
        ("rare and gone", sha(12), 17),
        ("long gone", sha(3), 26),
    ]
    assert project.alerts() == []


def test_failures_other_branches_idle_machines_and_muted_series_are_not_listed(project):
    def results_at(number):
        fault = {"message": "no", "samples": []}
        if number > 1:
            return [
                result(metric="fails", status="failed", **fault),
                result(metric="lacking", status="unsupported", **fault),
            ]
        crash = result(metric="launch", status="failed", **fault)
        return [crash, *(result(metric=name) for name in ("fails", "lacking", "retired"))]

    project.measure(range(6), results_at)
    project.upload(0, [result()], machine="cluster-b")
    project.upload(99, [result(metric="experimental")], branch="feature")
    project.patch(f"/series/{project.series(metric='retired')[0]['id']}/settings", muted=True)

    assert stopped(project) == [("lacking", sha(1), 4)]
