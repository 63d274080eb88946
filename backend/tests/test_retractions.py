"""A retracted run stays readable, and counts nowhere."""

from backend.tests.generated import BAD, level, night, noisy, result, sha


def upload_bad_nights(project):
    """The last five runs came from a node that was three times slower."""
    return [
        project.upload(number, [result(noisy(level(number, 3), number))]) for number in range(15)
    ]


def retract(project, run, reason="misconfigured node"):
    return project.api.post(f"/runs/{run['id']}/retraction", json={"reason": reason})


def test_retracting_the_runs_of_a_bad_node_withdraws_their_alert_until_it_is_undone(project, api):
    runs = upload_bad_nights(project)
    [alert], history = project.alerts(), project.history()
    as_sent = api.get(f"/runs/{runs[BAD]['id']}").json()

    assert [retract(project, run).status_code for run in runs[BAD:]] == [201] * 5

    assert project.alerts() == []
    assert project.history() == history[:BAD]
    assert project.items(f"{project.route}/scaling", commit=sha(BAD)) == []
    assert project.items(f"{project.route}/stopped-series") == []
    assert len(project.items(f"{project.route}/results")) == BAD
    assert len(project.items(f"{project.route}/results", as_sent=True)) == 15
    listed = project.items(f"{project.route}/runs")
    assert [run["retracted"] for run in listed] == [True] * 5 + [False] * BAD
    assert api.get(f"/runs/{runs[BAD]['id']}").json() == as_sent
    assert api.post("/runs", json=runs[BAD]).status_code == 200
    again = retract(project, runs[BAD], "another reason")
    assert (again.status_code, again.json()["reason"]) == (200, "misconfigured node")

    for run in runs[BAD:]:
        api.delete(f"/runs/{run['id']}/retraction").raise_for_status()

    assert [each["id"] for each in project.alerts()] == [alert["id"]]
    assert project.history() == history
    assert api.get(f"/runs/{runs[BAD]['id']}/retraction").json() is None
    assert api.delete(f"/runs/{runs[BAD]['id']}/retraction").status_code == 404


def test_a_period_takes_one_machines_runs_and_one_of_them_can_be_restored(project, api):
    runs = upload_bad_nights(project)
    project.upload(12, [result()], machine="cluster-b")
    token = project.token("triage", name="ada")["token"]
    period = {"machine": "cluster-a", "start": night(BAD), "end": night(14), "reason": "turbo off"}
    route, headers = f"{project.route}/retractions", {"Authorization": f"Bearer {token}"}

    made, again = (api.post(route, json=period, headers=headers) for _ in range(2))
    api.delete(f"/runs/{runs[14]['id']}/retraction").raise_for_status()

    assert (made.status_code, again.status_code, again.json()) == (201, 200, made.json())
    assert made.json()["summary"] == (
        "Retract 5 runs on cluster-a, from 2026-01-11 00:00 to 2026-01-15 00:00 UTC"
    )
    restored, rest = project.items(f"{project.route}/corrections")
    assert rest["details"]["runs"] == [run["id"] for run in runs[BAD:14]]
    assert (rest["actor"], rest["reason"], rest["undone_at"]) == ("ada", "turbo off", None)
    assert (restored["actor"], restored["undone_by"]) == ("ada", "admin")
    counted = {row["commit"]: row["machine"] for row in project.items(f"{project.route}/results")}
    assert [counted.get(sha(number)) for number in range(9, 15)] == [
        *("cluster-a", None, None, "cluster-b", None, "cluster-a")
    ]
    for fault, cause in [
        ({"machine": "cluster-c"}, "'cluster-c' has no run"),
        ({"end": night(0)}, "the end is before the start"),
        ({"reason": " "}, "reason"),
    ]:
        refusal = api.post(route, json=period | fault)
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)


def test_a_retracted_commit_is_left_out_of_a_comparison_and_may_be_measured_again(project, api):
    project.measure([0, 0, 1, 1], lambda _: [result(1.0)])
    retract(project, project.upload(1, [result(9.0)], environment={"turbo": "off"}))
    retract(project, project.upload(2, [result(9.0)]))

    compared = api.get(f"{project.route}/compare", params={"base": sha(0), "head": sha(1)}).json()
    wish = {"machine": "cluster-a", "config": "default", "agent": "a", "commits": [sha(1), sha(2)]}

    assert [(row["head"], row["launches"]) for row in compared["items"]] == [(1.0, 2)]
    assert api.post(f"{project.route}/reservations", json=wish).json()["granted"] == [sha(2)]
