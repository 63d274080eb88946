"""Alerts on the release branches that a project names."""

import pytest

from backend.tests.generated import commit, level, noisy, result, sha

FORK = 15


def fork(name, length, parent=None):
    commits, parent = [], parent or sha(FORK)
    for number in range(length):
        commits.append(commit(100 + number, hash=sha((name, number)), parents=[parent]))
        parent = commits[-1]["hash"]
    return commits


def measure_main(project, numbers=range(24), factor=1.0, at=0):
    project.measure(numbers, lambda number: [result(noisy(level(number, factor, at), number))])


def measure_branch(project, name, commits, value_at):
    for number, each in enumerate(commits):
        project.upload(each, [result(noisy(value_at(number), name, number))], branch=name)


def found(project):
    return sorted((alert["branch"] or "", alert["bad_commit"]) for alert in project.alerts())


@pytest.mark.parametrize("has_graph", [True, False])
def test_a_named_branch_raises_its_own_alerts_and_not_those_it_shares(project, has_graph):
    measure_main(project, factor=1.3, at=8)
    commits = fork("release/2", 6)
    if has_graph:
        project.push([*map(commit, range(FORK + 1)), *commits], "release/2")
    measure_branch(project, "release/2", commits, lambda number: 1.7)
    measure_branch(project, "topic", fork("topic", 6), lambda number: 2.0)
    assert found(project) == [("", sha(8))]

    project.patch(project.route, release_branches=["release/*"])
    assert found(project) == [("", sha(8)), ("release/2", commits[0]["hash"])]
    [alert] = [alert for alert in project.alerts() if alert["branch"]]
    assert "on the branch release/2 made minigmg 1.3× slower" in alert["summary"]
    ends = {"good": alert["good_commit"], "bad": alert["bad_commit"], "branch": "release/2"}
    between = project.items(f"{project.route}/commits/between", **ends)
    assert [each["hash"] for each in between] == [commits[0]["hash"]]
    route = f"/series/{project.series()[0]['id']}/changes"
    assert [change["bad_commit"] for change in project.items(route)] == [sha(8)]
    assert [change["branch"] for change in project.items(route, branch="release/2")] == [
        "release/2"
    ]

    project.patch(project.route, release_branches=[])
    assert found(project) == [("", sha(8))]


def test_a_step_among_unmeasured_commits_before_the_fork_is_reported_once(project):
    project.patch(project.route, release_branches=["stable"])
    project.push([commit(number) for number in range(26)])
    measure_main(project, [*range(12), *range(18, 26)], factor=1.3, at=13)
    measure_branch(project, "stable", fork("stable", 6), lambda number: 1.3)
    assert found(project) == [("", sha(18))]


def test_a_branch_of_a_release_branch_repeats_nothing_and_is_fixed_by_its_own_commits(project):
    project.patch(project.route, release_branches=["v2", "v2.1"])
    measure_main(project)
    older = fork("v2", 14)
    newer = fork("v2.1", 10, older[-1]["hash"])
    project.push([*map(commit, range(FORK + 1)), *older, *newer], "v2.1")
    measure_branch(project, "v2", older, lambda number: level(number, 1.3, 4))
    measure_branch(project, "v2.1", newer, lambda number: 1.3)
    assert found(project) == [("v2", older[4]["hash"])]

    fix = fork("fix", 8, older[-1]["hash"])
    measure_branch(project, "v2", fix, lambda number: 1.0)
    [alert] = [alert for alert in project.alerts() if alert["kind"] == "regression"]
    assert (alert["state"], alert["fixed_commit"]) == ("fixed", fix[0]["hash"])


def test_alerts_of_two_branches_cannot_be_merged(project):
    project.patch(project.route, release_branches=["stable"])
    measure_main(project, factor=1.3, at=8)
    measure_branch(project, "stable", fork("stable", 6), lambda number: 1.7)
    first, second = project.alerts()
    refusal = project.api.post(f"/alerts/{first['id']}/merge", json={"alert": second["id"]})
    assert refusal.status_code == 422
    assert "same branch" in refusal.text
