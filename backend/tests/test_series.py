import random

from backend.tests.generated import START, commit, result, sha


def hashes(points):
    return [point["commit"] for point in points]


def test_each_identifying_field_is_a_filter(project):
    others = {
        "benchmark": "ft",
        "variant": "mpi/slabs",
        "params": {"box": 64},
        "ranks": 4,
        "nodes": 2,
        "metric": "rate",
    }
    project.upload(0, [result(), *(result(**{field: value}) for field, value in others.items())])
    project.upload(0, [result()], machine="cluster-b")
    project.upload(0, [result()], config="udp")

    for field, value in {**others, "machine": "cluster-b", "config": "udp"}.items():
        [found] = project.series(**{field: '{"box":64.0}' if field == "params" else value})
        assert found[field] == value


def test_series_and_commits_without_a_value_can_be_left_out(project):
    failed = {"status": "failed", "message": "crashed"}
    project.upload(0, [result(), result(benchmark="ft", **failed)])
    project.upload(1, [result(**failed), result(benchmark="gups")])

    commits = project.items(f"{project.route}/commits", benchmark="minigmg")

    assert [listed["hash"] for listed in commits] == [sha(0)]
    assert [series["benchmark"] for series in project.series(measured=True)] == ["minigmg", "gups"]
    assert [series["benchmark"] for series in project.series(measured=False)] == ["ft"]


def test_pages_cover_a_list_exactly_once(project, api):
    for number in range(7):
        project.upload(number, [result()])
    route = f"/series/{project.series()[0]['id']}/history"

    pages = [api.get(route, params={"limit": 3}).json()]
    while cursor := pages[-1]["next"]:
        pages.append(api.get(route, params={"limit": 3, "cursor": cursor}).json())

    assert [hashes(page["items"]) for page in pages] == [
        [sha(n) for n in numbers] for numbers in ([0, 1, 2], [3, 4, 5], [6])
    ]


def test_a_page_of_history_can_be_centred_on_a_commit(project, api):
    for number in range(12):
        project.upload(number, [result(benchmark="ft" if number % 3 == 2 else "minigmg")])
    route = f"/series/{project.series()[0]['id']}/history"

    def around(number):
        return api.get(route, params={"limit": 4, "around": sha(number)})

    assert hashes(around(6).json()["items"]) == [sha(3), sha(4), sha(6), sha(7)]
    assert hashes(around(1).json()["items"]) == [sha(0), sha(1), sha(3), sha(4)]
    assert around(99).status_code == 404


def test_a_commits_value_is_the_median_of_its_launches_medians(project):
    for samples in ([1.0, 2.0, 90.0], [3.0], [4.0, 10.0]):
        project.upload(0, [result(samples=samples)])
    project.upload(0, [result(status="wrong", message="bad sum", samples=[500.0])])

    [point] = project.history()

    assert (point["low"], point["value"], point["high"], point["launches"]) == (2, 3, 7, 3)


def test_history_follows_parents_whatever_the_dates_and_the_order_of_uploads(project):
    rebased = [commit(n, committed_at=START.replace(year=2030 - n).isoformat()) for n in range(8)]
    for each in random.Random(1).sample(rebased, 8):
        project.upload(each, [result()])

    assert hashes(project.history()) == [sha(n) for n in range(8)]


def test_without_parents_history_follows_dates(project):
    for number in (2, 0, 1):
        project.upload(commit(number, parents=[]), [result()])

    assert hashes(project.history()) == [sha(n) for n in range(3)]


def test_a_force_push_takes_commits_out_of_history_and_keeps_their_runs(project, api):
    project.push([commit(n) for n in range(4)])
    runs = [project.upload(n, [result()]) for n in range(4)]
    rewritten = commit(9, parents=[sha(1)])

    project.push([rewritten])
    project.upload(rewritten, [result()])
    project.upload(3, [result()])

    assert hashes(project.history()) == [sha(0), sha(1), sha(9)]
    assert api.get(f"/runs/{runs[2]['id']}").status_code == 200


def test_each_branch_has_its_own_history(project, api):
    topic = commit(7, parents=[sha(1)])
    for number in range(3):
        project.upload(number, [result()])
    project.push([topic], branch="topic")
    project.upload(topic, [result()], branch="topic")

    assert hashes(project.history()) == [sha(0), sha(1), sha(2)]
    assert hashes(project.history(branch="topic")) == [sha(0), sha(1), sha(7)]
    unknown = api.get(f"{project.route}/commits", params={"branch": "tpoic"})
    assert (unknown.status_code, unknown.json()["errors"][0]["field"]) == (404, "branch")


def test_a_graph_with_an_unknown_head_stores_nothing(project, api):
    graph = {"branch": "main", "head": sha(5), "commits": [commit(0)]}

    response = api.post(f"{project.route}/commits", json=graph)

    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, "head")
    assert project.items(f"{project.route}/branches") == []


def test_scaling_gives_each_rank_count_at_one_commit(project):
    for number in (0, 1):
        project.upload(number, [result((8 + number) / ranks, ranks=ranks) for ranks in (1, 2, 4)])

    points = project.items(f"{project.route}/scaling", commit=sha(0), benchmark="minigmg")

    assert {point["series"]["ranks"]: point["value"] for point in points} == {1: 8, 2: 4, 4: 2}
