"""A `git pull` on an old copy makes the branch's last commits a second parent."""

import pytest
from sqlalchemy import text

from backend.tests.generated import BAD, commit, level, noisy, result, sha, upload_step

SIDE = commit(100, parents=[sha(4)], committed_at=commit(15)["committed_at"])
PULL = commit(16, parents=[sha(100), sha(15)])


def measured(project, **params):
    return [point["commit"] for point in project.history(**params)]


def outside(project):
    return project.api.get(f"{project.route}/commits/outside").json()["count"]


@pytest.mark.parametrize("has_graph", [True, False])
def test_a_pull_keeps_the_history_and_its_alert(project, has_graph):
    project.push([commit(number) for number in range(16)])
    upload_step(project)
    [before] = project.alerts()

    if has_graph:
        project.push([SIDE, PULL])
    project.upload(PULL, [result(noisy(level(16), 16))])

    assert measured(project) == [sha(number) for number in range(17)]
    [alert] = project.alerts()
    assert (alert["id"], alert["bad_commit"], alert["state"]) == (before["id"], sha(BAD), "open")
    between = project.items(f"{project.route}/commits/between", good=sha(14), bad=sha(16))
    assert [each["hash"] for each in between] == [sha(16), sha(15)]
    assert outside(project) == 0


def test_measuring_the_old_copy_fixes_nothing(project):
    upload_step(project)
    side = [{**SIDE, "hash": sha(98)}, *(commit(n, parents=[sha(n - 1)]) for n in (99, 100))]
    project.push([*side, PULL])

    for number, each in enumerate(side):
        project.upload(each, [result(noisy(1, "side", number))])
    project.upload(PULL, [result(noisy(level(16), 16))])

    assert len(measured(project)) == 20
    assert [(each["bad_commit"], each["state"]) for each in project.alerts()] == [
        (sha(BAD), "open")
    ]


def test_runs_that_arrive_after_the_pull_and_a_later_branch_find_the_same_history(project):
    project.push([*map(commit, range(16)), SIDE, PULL])
    upload_step(project)
    project.push([commit(17)], branch="topic")

    assert measured(project) == measured(project, branch="topic") == [*map(sha, range(16))]


def test_abandoned_commits_are_counted_until_a_merge_brings_them_back(project):
    upload_step(project)
    project.push([commit(15)])

    project.push([SIDE])
    assert (len(measured(project)), outside(project)) == (5, 11)

    project.push([PULL])
    assert (len(measured(project)), outside(project)) == (16, 0)


def test_a_history_that_was_ordered_by_first_parents_regains_its_commits(project, engine):
    upload_step(project)
    project.push([SIDE, PULL])
    project.alerts()
    of_project = (
        "SELECT branches.id FROM branches JOIN projects p ON p.id = project_id AND p.name = :p"
    )
    lost = "SELECT id FROM commits WHERE hash = ANY(:lost)"
    values = {"p": project.name, "lost": [*map(sha, range(5, 16))]}
    with engine.begin() as connection:
        for statement in (
            f"UPDATE branch_commits SET position = NULL WHERE branch_id IN ({of_project})"
            f" AND commit_id IN ({lost})",
            f"UPDATE branches SET is_in_order = false WHERE id IN ({of_project})",
        ):
            connection.execute(text(statement), values)
    assert outside(project) == 11

    project.patch(project.route, smallest_change=None)

    assert [alert["bad_commit"] for alert in project.alerts()] == [sha(BAD)]
    assert outside(project) == 0
