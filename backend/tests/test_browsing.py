"""Comparing, searching, and the other reads that the dashboard is made of."""

import pytest

from backend.tests.generated import commit, level, noisy, result, sha, upload_step


def compare(project, **params):
    return project.api.get(f"{project.route}/compare", params=params)


def test_a_comparison_lists_the_worst_first_with_intervals(project):
    def results(number):
        broken = {"status": "failed", "message": "no", "samples": []} if number == 15 else {}
        return [
            result(noisy(1, number, 1)),
            result(noisy(level(number), number, 2), ranks=2),
            result(noisy(level(number), number, 3), ranks=4, better="higher"),
            result(noisy(1, number, 4), ranks=8, **broken),
            result(level(number), ranks=16, control=True),
        ]

    project.measure(range(16), results)
    project.alerts()

    page = compare(project, base=sha(3)[:8], head="main").json()

    verdicts = [(row["series"]["ranks"], row["verdict"]) for row in page["items"]]
    assert verdicts == [(8, "broke"), (2, "regression"), (4, "improvement"), (1, "unchanged")]
    assert page["items"][1]["low"] < 0.12 < page["items"][1]["high"] < 0.14
    assert page["items"][2]["head"] == pytest.approx(1.12, rel=0.01)
    assert {(cell["ranks"], cell["verdict"]) for cell in page["cells"]} == set(verdicts)


def test_one_launch_of_each_without_a_history_decides_nothing(project):
    project.measure(range(2), lambda number: [result(1 + number)])

    [only] = compare(project, base=sha(0), head=sha(1)).json()["items"]

    assert (only["verdict"], only["slowdown"], only["low"]) == ("unclear", pytest.approx(1), None)


def test_releases_branches_and_configs_can_be_compared(project, api):
    upload_step(project)
    fork = commit(99, parents=[sha(4)])
    project.upload(fork, [result(1.0)], branch="feature")
    project.upload(15, [result(2.24)], config="debug")
    commits = [commit(number) for number in range(17)]
    graph = {"branch": "main", "head": sha(16), "commits": commits, "releases": {"v1": sha(2)}}
    api.post(f"{project.route}/commits", json=graph).raise_for_status()

    pull_request = compare(project, base="main", head="feature", merge_base=True).json()
    release = compare(project, base="v1", head="main", nearest=True).json()
    configs = compare(project, base=sha(15), head=sha(15), config="debug", base_config="default")

    assert (pull_request["base"]["hash"], release["head"]["hash"]) == (sha(4), sha(15))
    assert configs.json()["items"][0]["slowdown"] == pytest.approx(1, abs=0.02)
    assert compare(project, base="v1", head="main").json()["items"] == []
    assert compare(project, base="v2", head="main").status_code == 404
    assert project.items(f"{project.route}/releases") == [
        {"name": "v1", "commit": sha(2), "position": 2}
    ]
    between = project.items(f"{project.route}/commits/between", good=sha(2), bad=sha(4))
    assert [listed["hash"] for listed in between] == [sha(4), sha(3)]


def test_one_search_finds_benchmarks_commits_and_alerts(project):
    upload_step(project)
    [alert] = project.alerts()

    def found(text):
        return [
            (hit["kind"], hit["key"]) for hit in project.items(f"{project.route}/search", q=text)
        ]

    assert found("MINIGMG solve") == [("benchmark", "minigmg"), ("alert", str(alert["id"]))]
    assert found(sha(3)[:7]) == [("commit", sha(3))]
    assert found("chan_e") == []


def test_a_breakdown_takes_medians_over_launches(project):
    for sync in (1.0, 2.0, 9.0):
        project.upload(0, [result(10.0, phases={"sync": [sync]}, message_sizes={"8": 3})])

    [only] = project.items(f"{project.route}/breakdowns", commit=sha(0))

    assert (only["phases"], only["message_sizes"]) == ({"sync": 2.0}, {"8": 3})


def test_changes_of_the_machine_are_placed_in_history(project):
    for number, facts in enumerate([{"cc": 12}, {}, {"cc": 12}, {"cc": 13}]):
        project.upload(number, [result()], environment=facts)

    assert project.items(f"{project.route}/environment-changes", machine="cluster-a") == [
        {"commit": sha(3), "position": 3, "facts": {"cc": [12, 13]}}
    ]
