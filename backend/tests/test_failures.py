from datetime import datetime, timedelta, timezone

import pytest

from backend.tests.generated import result, sha
from pgaswatch.batch.suite.launch import failure_result


def launch_failure(status="failed", ranks=1, variant="default"):
    failure = failure_result("minigmg", variant, ranks, status, "it exited with status 2\nlog tail")
    return failure.model_dump(mode="json")


@pytest.mark.parametrize(
    ("failing", "words"),
    [
        ([launch_failure()], "made minigmg fail at 1 rank: it exited with status 2."),
        ([result(), launch_failure("timeout")], "made minigmg time out"),
        ([result(status="wrong", message="bad sum")], "give wrong answers at 1 rank: bad sum."),
    ],
)
def test_a_benchmark_that_stops_working_is_an_alert_until_it_works_again(project, failing, words):
    project.measure(range(3), lambda _: [result()])
    project.measure([3, 4], lambda _: failing)

    [alert] = project.alerts()
    assert (alert["kind"], alert["good_commit"], alert["bad_commit"]) == ("failure", sha(2), sha(3))
    assert words in alert["summary"]

    project.upload(5, [result()])
    [fixed] = project.alerts()
    assert (fixed["id"], fixed["state"], fixed["fixed_commit"]) == (alert["id"], "fixed", sha(5))


def test_one_broken_build_is_one_alert(project):
    project.upload(0, [result(ranks=ranks) for ranks in (1, 2, 4)])
    project.upload(1, [launch_failure(ranks=ranks) for ranks in (1, 2, 4)])

    assert [alert["series_count"] for alert in project.alerts()] == [3]


def test_series_that_only_fail_in_one_launch_each_have_their_own_period(project):
    failing = {2: "first", 5: "second", 6: "second"}
    for number in range(7):
        failures = [launch_failure() | {"metric": failing[number]}] if number in failing else []
        project.upload(number, [result(), *failures])

    periods = {
        (alert["good_commit"], alert["bad_commit"], alert["fixed_commit"])
        for alert in project.alerts()
    }
    assert periods == {(sha(1), sha(2), sha(3)), (sha(4), sha(5), None)}


def test_what_never_worked_or_works_in_another_launch_is_no_alert(project):
    never = [launch_failure(variant="new"), result(ranks=2, status="unsupported", message="old")]
    project.upload(0, [result(), result(ranks=2), never[0]])
    project.upload(1, [launch_failure(), *never])
    project.upload(1, [result()])

    assert project.alerts() == []


def test_a_machine_that_misses_three_of_its_usual_reports_is_silent(project):
    reports = {"nightly": [2, 1, 0], "stopped": [7, 6, 5], "weekly": [19, 12, 5]}
    reports |= {"misdated": [7, 6, -3650], "recovered": [2, -3650, 0], "ahead": [-3650]}
    for machine, days_ago in reports.items():
        for number, days in enumerate(days_ago):
            started_at = (datetime.now(timezone.utc) - timedelta(days=days)).isoformat()
            project.upload(number, [result()], machine=machine, started_at=started_at)

    silent = {
        machine["machine"]: machine["silent"]
        for machine in project.items(f"{project.route}/machines")
    }

    assert silent == {
        "nightly": False,
        "stopped": True,
        "weekly": False,
        "misdated": True,
        "recovered": False,
        "ahead": True,
    }
