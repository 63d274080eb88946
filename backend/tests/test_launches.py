"""A series' single launches, and the kinds of node that they ran on."""

import pytest

from backend.tests.generated import Project, commit, level, night, noisy, result, sha

CRASH = result(metric="launch", samples=[], status="failed", message="segfault")


@pytest.fixture
def project(service, api):
    return Project(service, api)


def launches(project, metric="solve_time", **params):
    [series] = project.series(metric=metric)
    return project.api.get(f"/series/{series['id']}/launches", params=params)


def test_points_name_their_kind_of_node_as_the_alert_does(project):
    for number in range(40):
        time = noisy((1 + number % 2) * level(number, 1.2, at=20), number)
        project.upload(number, [result(time)], environment={"cpu": number % 2, "os": "same"})
    project.upload(39, [result(1.2)], environment={"cpu": 0, "os": "same"}, started_at=night(40))
    [alert] = project.alerts()
    [change] = project.items(f"/alerts/{alert['id']}/changes")
    *points, mixed = project.history()

    assert [point["node_kind"] for point in points] == [f"cpu {n % 2}" for n in range(39)]
    assert {kind["name"] for kind in change["node_kinds"]} == {"cpu 0", "cpu 1"}
    assert (mixed["node_kind"], mixed["launches"]) == (None, 2)
    parts = [(part["node_kind"], round(part["value"], 1)) for part in mixed["by_node_kind"]]
    assert parts == [("cpu 0", 1.2), ("cpu 1", 2.4)]
    assert [point["node_kind"] for point in project.history(limit=2)] == ["cpu 0", "cpu 1"]
    found = launches(project, commit=sha(39)).json()["items"]
    assert [launch["node_kind"] for launch in found] == ["cpu 1", "cpu 0"]

    topic = commit(40, hash=sha("topic"))
    project.upload(topic, [result()], branch="topic", environment={"cpu": 0, "os": "same"})
    assert project.history(branch="topic")[-1]["node_kind"] == "cpu 0"


def test_an_upgrade_makes_no_kind_of_node(project):
    for number in range(12):
        project.upload(number, [result()], environment={"kernel": number // 4})
    assert {(each["node_kind"], each["by_node_kind"]) for each in project.history()} == {
        (None, None)
    }


def test_launches_come_with_their_measured_neighbours_and_their_failures(project):
    project.measure([0, 1, 4, 5], lambda number: [result(samples=[number + 1, 9, 9])])
    project.upload(2, [CRASH])
    project.upload(3, [result(benchmark="other", metric="other")])
    project.upload(4, [CRASH], started_at=night(9))
    project.push([commit(number) for number in range(6)])

    def listed(metric="solve_time", **params):
        page = launches(project, metric, commit=sha(4)[:8], **params).json()
        return [(each["position"], each["status"], each["samples"]) for each in page["items"]]

    whole = [(2, "failed", []), (4, "ok", [5, 9, 9]), (4, "failed", []), (5, "ok", [6, 9, 9])]
    assert listed() == whole[1:3]
    assert listed(before=1, after=1) == whole
    cursor = launches(project, commit=sha(4), before=1, limit=1).json()["next"]
    assert listed(before=1, cursor=cursor) == whole[1:3]
    bare = [(position, status, []) for position, status, _ in whole]
    assert listed(before=1, after=1, samples=False) == bare
    assert listed("launch", before=1, after=1) == bare


def test_launches_of_a_commit_elsewhere_are_refused(project):
    project.measure(range(2), lambda _: [result()])
    project.upload(commit(2, hash=sha("topic")), [result()], branch="topic")

    assert "the branch has no commit" in launches(project, commit=sha("topic")).text
    assert launches(project, commit=sha("topic"), branch="topic").status_code == 200
    assert launches(project, commit="nothing").status_code == 404
    assert launches(project, commit=sha(1), before=-1).status_code == 422


@pytest.mark.parametrize("trouble", ["stall", "failure"])
def test_a_machine_is_unmoved_only_if_it_would_have_shown_the_trouble(project, trouble):
    def results(number, is_troubled):
        samples = [noisy(1, number, index) for index in range(10)]
        if is_troubled and trouble == "failure" and number % 2:
            return [result(samples=[], status="wrong", message="checksum differs")]
        stalls = is_troubled and trouble == "stall"
        return [result(samples=samples[:7] + [each * (8 if stalls else 1) for each in samples[7:]])]

    project.measure(range(60), lambda number: results(number, number >= 41))
    project.measure(range(60), lambda number: results(number, False), machine="well")
    # Too short a history for an alert of its own.
    shift = trouble == "failure"
    project.measure(
        [20, 45, 46], lambda number: results(number + shift, number >= 41), machine="hit"
    )
    [alert] = project.alerts(machine="cluster-a")

    assert project.api.get(f"/alerts/{alert['id']}/machines").json()["unmoved"] == ["well"]
