"""A renamed series, benchmark, variant, machine or config gets its history back."""

import pytest

from backend.tests.generated import BAD, Project, level, noisy, result, sha

IN_RUN = ("machine", "config")


def upload_rename(project, field, old, new, others=lambda number: []):
    """The name changes at the very commit that makes it 30% slower."""
    runs = []
    for number in range(BAD + 6):
        name = {field: new if number >= BAD else old}
        in_run, in_result = (name, {}) if field in IN_RUN else ({}, name)
        measured = result(noisy(level(number, 1.3), number), **in_result)
        runs.append(project.upload(number, [measured, *others(number)], **in_run))
    return runs


def rename(project, field, old, new, **more):
    body = {"field": field, "old": old, "new": new, **more}
    return project.api.post(f"{project.route}/renames", json=body)


def join(project, earlier, later):
    return project.api.post(f"/series/{later['id']}/join", json={"series": earlier["id"]})


def undo(project, made):
    project.api.delete(f"/corrections/{made.json()['id']}").raise_for_status()


def offers(project):
    return project.items(f"{project.route}/join-offers")


def values(project, series):
    return [point["value"] for point in project.items(f"/series/{series['id']}/history")]


@pytest.mark.parametrize("field", ["benchmark", "variant", "machine", "config"])
def test_the_offered_join_shows_the_slowdown_that_a_rename_hid(project, api, field):
    runs = upload_rename(project, field, "old", "new")
    apart = {series["id"]: values(project, series) for series in project.series()}
    [offer], as_sent = offers(project), api.get(f"/runs/{runs[0]['id']}").json()
    assert (project.alerts(), offer["summary"]) == ([], f"Join the {field} old to new")

    made = rename(project, **offer["rename"])

    [alert], [series] = project.alerts(), project.series()
    assert (made.status_code, rename(project, **offer["rename"]).status_code) == (201, 200)
    assert (alert["kind"], alert["bad_commit"], series[field]) == ("regression", sha(BAD), "new")
    assert "1.3× slower" in alert["summary"]
    assert values(project, series) == [value for part in apart.values() for value in part]
    ends = {"base": sha(BAD - 1), "head": sha(BAD)}
    [compared] = project.items(f"{project.route}/compare", **ends)
    assert compared["slowdown"] == pytest.approx(0.3, abs=0.02)
    [point] = project.items(f"{project.route}/scaling", commit=sha(0), **{field: "new"})
    assert point["series"] == series
    assert len(project.items(f"{project.route}/machines")) == 1
    assert offers(project) == project.items(f"{project.route}/stopped-series") == []
    assert api.get(f"/runs/{runs[0]['id']}").json() == as_sent

    undo(project, made)

    assert {series["id"]: values(project, series) for series in project.series()} == apart
    assert (project.alerts(), offers(project)) == ([], [offer])


def test_a_single_join_is_offered_for_a_renamed_param_but_not_for_another_value(project):
    def others(number):
        size = {"bytes": 16 if number >= BAD else 8}
        return [result(benchmark="rma", params=size), result(benchmark="steady")]

    upload_rename(project, "params", {"box": 64}, {"edge": 64}, others)

    [offer] = offers(project)
    assert offer["summary"] == (
        "Join minigmg solve_time (box=64, 1 rank) to minigmg solve_time (edge=64, 1 rank) "
        "on cluster-a (default)"
    )
    earlier, later = ({"id": offer["series"][end]} for end in ("earlier", "later"))
    assert join(project, earlier, later).status_code == 201
    assert [alert["bad_commit"] for alert in project.alerts()] == [sha(BAD)]
    assert project.api.get(f"/series/{earlier['id']}").json()["joined_to"] == later["id"]


def test_an_offer_spares_the_series_that_keep_the_name(project):
    upload_rename(project, "variant", "a", "b", lambda _: [result(benchmark="ft", variant="a")])

    [offer] = offers(project)
    rename(project, **offer["rename"]).raise_for_status()

    assert offer["summary"] == "Join the variant a to b, for benchmark minigmg"
    names = [(series["benchmark"], series["variant"]) for series in project.series()]
    assert names == [("ft", "a"), ("minigmg", "b")]


def test_a_chain_of_joins_converts_units_and_counts_a_launch_once(project, api):
    project.upload(0, [result(1500, metric="a", unit="ms")])
    both = project.upload(1, [result(7000, metric="a", unit="ms"), result(2, metric="b")])
    project.upload(2, [result(3e6, metric="c", unit="us")])
    a, b, c = project.series()

    first, second = join(project, a, b), join(project, b, c)
    project.upload(3, [result(4, metric="a")])

    assert values(project, c) == [1.5e6, 2e6, 3e6, 4e6]
    assert "circle" in join(project, c, a).json()["detail"]
    assert "already" in join(project, a, c).json()["detail"]
    assert api.post("/runs", json=both).status_code == 200
    undo(project, second)
    assert (values(project, b), values(project, c)) == ([1.5, 2, 4], [3e6])
    undo(project, first)
    assert (values(project, a), values(project, b)) == ([1500, 7000, 4000], [2])


def test_a_renamed_machine_keeps_its_triage_and_takes_what_still_comes_under_the_old_name(project):
    project.measure(
        range(16), lambda n: [result(noisy(level(n), n, name), metric=name) for name in "ab"]
    )
    [alert], before = project.alerts(), project.series()
    split = {"series": [before[0]["id"]]}
    other = project.api.post(f"/alerts/{alert['id']}/split", json=split).json()
    project.patch(f"/alerts/{other['id']}", note="mine")
    project.patch(f"/series/{before[1]['id']}/settings", smallest_change=0.05)

    def alerts():
        fields = ("id", "machine", "note", "series_count", "withdrawn")
        return sorted(tuple(each[field] for field in fields) for each in project.alerts())

    made = rename(project, "machine", "cluster-a", "north")
    project.upload(16, [result(1.12, metric=name) for name in "abc"])

    assert alerts() == [
        (alert["id"], "north", "", 1, False),
        (other["id"], "north", "mine", 1, False),
    ]
    a, b, c = project.series(machine="north")
    assert [len(values(project, series)) for series in (a, b, c)] == [17, 17, 1]
    assert project.api.get(f"/series/{b['id']}/settings").json()["smallest_change"] == 0.05
    wish = {"machine": "cluster-a", "config": "default", "agent": "a", "commits": [sha(16)]}
    assert project.api.post(f"{project.route}/reservations", json=wish).json()["granted"] == []

    undo(project, made)

    assert [series["machine"] for series in project.series()] == ["cluster-a"] * 3
    assert [each[1:] for each in alerts()] == [
        ("cluster-a", note, 1, False) for note in ("", "mine")
    ]


def test_a_claim_follows_a_join_and_a_retraction(project, api):
    claim = {"name": "mine", "benchmark": "minigmg", "subject": "fast", "reference": "slow"}
    api.post(f"{project.route}/claims", json=claim).raise_for_status()
    runs = [
        project.upload(number, [result(1, variant="quick"), result(2, variant="slow")])
        for number in (0, 1)
    ]

    def judged():
        history = project.items(f"{project.route}/claims/mine/history", machine="cluster-a")
        return [verdict["commit"] for verdict in history]

    assert judged() == []
    rename(project, "variant", "quick", "fast").raise_for_status()
    assert judged() == [sha(0), sha(1)]
    api.post(f"/runs/{runs[0]['id']}/retraction", json={"reason": "noisy"})
    assert judged() == [sha(1)]


def test_a_join_that_makes_no_sense_is_refused_and_changes_nothing(project, service, api):
    rate = result(metric="rate", unit="MB/s")
    project.upload(0, [result(), rate, result(metric="score", better="higher")])
    other = Project(service, api)
    other.upload(0, [result()])
    time, rate, score = before = project.series()

    for refusal, status, cause in [
        (join(project, rate, time), 409, "'MB/s' of series"),
        (join(project, score, time), 409, "correct the direction"),
        (join(project, time, time), 422, "another series"),
        (join(project, other.series()[0], time), 422, "same project"),
        (rename(project, "metric", "rate", "score"), 409, "cannot be converted"),
        (rename(project, "benchmark", "typo", "ft"), 422, "no series has the benchmark 'typo'"),
    ]:
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (status, True)
    assert (project.series(), project.items(f"{project.route}/corrections")) == (before, [])


def test_a_token_for_one_machine_cannot_take_another_machines_series(project):
    for machine in ("cluster-b", "cluster-a"):
        project.upload(0, [result()], machine=machine)
    theirs, own = project.series()
    token = project.token("triage", machine="cluster-a")["token"]

    refusal = project.api.post(
        f"/series/{own['id']}/join",
        json={"series": theirs["id"]},
        headers={"Authorization": f"Bearer {token}"},
    )

    assert refusal.status_code == 403


def test_a_series_that_moved_to_another_config_is_analysed_and_compared_whole(project, api):
    for number in range(16):
        config, time = ("ofi", 1.2) if number >= 10 else ("ucx", 1)
        project.upload(number, [result(noisy(time, number))], config=config)
    earlier, later = (project.series(config=config)[0]["id"] for config in ("ucx", "ofi"))

    api.post(f"/series/{later}/join", json={"series": earlier}).raise_for_status()

    assert [alert["bad_commit"] for alert in project.alerts()] == [sha(10)]
    compared = project.items(f"{project.route}/compare", base=sha(9), head=sha(10), config="ofi")
    assert [each["series_id"] for each in compared] == [later]
