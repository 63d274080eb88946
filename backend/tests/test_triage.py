import pytest

from backend.tests.generated import BAD, level, noisy, result, sha, upload_step


def events(project, alert):
    listed = project.items(f"/alerts/{alert['id']}/events")
    return [(event["actor"], event["action"], event["details"].get("new")) for event in listed]


def test_the_journal_says_who_changed_what(project, api):
    upload_step(project)
    [alert] = project.alerts()
    route, ticket = f"/alerts/{alert['id']}", "https://forge.example/issues/7"

    project.patch(route, state="acknowledged", ticket=ticket)
    changed = project.patch(route, state="acknowledged", note="mine")

    assert changed["ticket"] == ticket
    assert events(project, alert) == [
        ("admin", "state", "acknowledged"),
        ("admin", "ticket", ticket),
        ("admin", "note", "mine"),
    ]
    script = api.patch(route, json={"ticket": "javascript:alert(1)"})
    assert script.json()["errors"][0]["field"] == "ticket"


def test_an_alert_is_fixed_when_its_series_return_and_a_person_has_the_last_word(project):
    def results_at(number):
        return [result(noisy(level(number) if number < 20 else 1.0, number))]

    project.measure(range(20), results_at)
    [alert] = project.alerts()
    project.measure(range(20, 25), results_at)

    [fixed] = project.alerts(state="fixed")
    assert (fixed["id"], fixed["fixed_commit"]) == (alert["id"], sha(20))
    assert events(project, alert) == [(None, "state", "fixed")]

    project.patch(f"/alerts/{alert['id']}", state="open")
    project.measure([25], results_at)
    assert project.alerts(state="fixed") == []


def test_half_a_recovery_fixes_nothing(project):
    project.measure(range(26), lambda at: [result(noisy(level(at, 1.3) * level(at, 0.9, 20), at))])

    assert {alert["kind"]: alert["state"] for alert in project.alerts()} == {
        "regression": "open",
        "improvement": "open",
    }


def test_merges_and_splits_outlive_analysis(project, api):
    def results_at(number):
        steps = {"ft": BAD, "gups": BAD, "halo": BAD + 4}
        return [
            result(noisy(level(number, at=at), number, name), benchmark=name)
            for name, at in steps.items()
        ]

    def arrangement(next_commit):
        project.measure([next_commit], results_at)
        return {
            alert["id"]: (alert["series_count"], alert["bad_commit"]) for alert in project.alerts()
        }

    project.measure(range(20), results_at)
    first, second = sorted(project.alerts(), key=lambda alert: -alert["series_count"])
    route = f"/alerts/{first['id']}"

    merged = api.post(f"{route}/merge", json={"alert": second["id"]}).json()
    assert merged["series_count"] == 3
    project.patch(project.route, smallest_change=None)
    [analysed_again] = project.alerts()
    assert analysed_again == {name: merged[name] for name in analysed_again}
    assert arrangement(20) == {first["id"]: (3, sha(BAD + 4))}
    assert api.get(f"/alerts/{second['id']}").json()["merged_into"] == first["id"]
    assert api.post(f"{route}/merge", json={"alert": second["id"]}).status_code == 409
    assert api.post(f"{route}/merge", json={"alert": first["id"]}).status_code == 422

    ids = {series["benchmark"]: series["id"] for series in project.series()}
    assert api.post(f"{route}/split", json={"series": [*ids.values()]}).status_code == 422
    new = api.post(f"{route}/split", json={"series": [ids["halo"]]}).json()
    assert "made halo 12% slower" in new["summary"]
    assert arrangement(21) == {first["id"]: (2, sha(BAD)), new["id"]: (1, sha(BAD + 4))}


@pytest.mark.parametrize(
    ("setting", "default"),
    [
        ({"muted": True}, {"muted": False}),
        ({"smallest_change": 0.2}, {"smallest_change": None}),
        ({"baseline_commit": sha(BAD)}, {"baseline_commit": None}),
    ],
)
def test_a_series_setting_silences_an_alert_until_it_is_undone(project, api, setting, default):
    upload_step(project)
    [alert] = project.alerts()
    route = f"/series/{project.series()[0]['id']}/settings"

    project.patch(route, **setting)
    assert project.alerts() == []
    assert api.get(route).json().items() >= setting.items()

    project.patch(route, **default)
    assert project.alerts() == [alert]


def test_a_lower_threshold_finds_a_smaller_step(project):
    project.measure(range(20), lambda at: [result(level(at, 1.01))])
    assert project.alerts() == []

    project.patch(f"/series/{project.series()[0]['id']}/settings", smallest_change=0.005)

    assert [alert["bad_commit"] for alert in project.alerts()] == [sha(BAD)]


def upload_steps(project, steps, numbers=range(20), **changes):
    """`steps` gives the commit at which each benchmark gets slower."""

    def results_at(number):
        return [
            result(noisy(level(number, at=at), number, name), benchmark=name)
            for name, at in steps.items()
        ]

    project.measure(numbers, results_at, **changes)
    return sorted(project.alerts(), key=lambda alert: (alert["machine"], alert["bad_subject"]))


def test_an_absorbed_alert_keeps_its_triage_through_an_undo_or_a_split(project, api):
    host, absorbed = upload_steps(project, {"ft": BAD, "halo": BAD + 4})
    route, merge = f"/alerts/{host['id']}", {"alert": absorbed["id"]}
    project.patch(f"/alerts/{absorbed['id']}", note="mine", ticket="PGAS-123")

    api.post(f"{route}/merge", json=merge).raise_for_status()
    assert [alert["note"] for alert in project.alerts(merged_into=host["id"])] == ["mine"]
    api.delete(f"/alerts/{absorbed['id']}/merge").raise_for_status()
    again = upload_steps(project, {"ft": BAD, "halo": BAD + 4}, [20])
    assert [(alert["id"], alert["withdrawn"]) for alert in again] == [
        (host["id"], False),
        (absorbed["id"], False),
    ]

    api.post(f"{route}/merge", json=merge).raise_for_status()
    halo = project.series(benchmark="halo")[0]["id"]
    new = api.post(f"{route}/split", json={"series": [halo]}).json()
    assert (new["note"], new["ticket"]) == ("mine", "PGAS-123")


def test_many_alerts_change_together_or_not_at_all(project, api):
    first, second = upload_steps(project, {"ft": BAD, "halo": BAD + 4})
    project.patch(f"/alerts/{second['id']}", assignee="grace")

    def assign(*seen):
        changes = [
            {"id": alert["id"], "assignee": "ada", "previous": {"assignee": assignee}}
            for alert, assignee in zip((first, second), seen, strict=True)
        ]
        return api.patch(f"{project.route}/alerts", json={"alerts": changes})

    def listed(**filters):
        return [alert["id"] for alert in project.alerts(**filters)]

    assert f"alert {second['id']} meanwhile" in assign("", "").json()["detail"]
    assert listed(assignee="") == [first["id"]]
    assert assign("", "grace").status_code == 204
    assert listed(assignee="ada", benchmark="halo") == [second["id"]]
    assert listed(after=sha(BAD)) == [second["id"]]
    project.patch(f"/alerts/{second['id']}", state="acknowledged")
    assert listed(order="urgency") == [first["id"], second["id"]]
