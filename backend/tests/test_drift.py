from backend.tests.generated import noisy, result, sha


def drift(project, numbers):
    """0.2% a commit from commit 10 on."""
    project.measure(
        numbers, lambda at: [result(noisy(1.002 ** max(0, at - 10), at, deviation=0.004))]
    )


def test_a_drift_is_reported_once_it_adds_up_and_blames_no_commit(project):
    drift(project, range(20))
    assert project.alerts() == []

    drift(project, range(20, 60))
    [alert] = project.alerts()
    assert (alert["kind"], alert["shape"]) == ("regression", "drift")
    assert alert["summary"].startswith(
        f"A gradual slowdown over the 59 commits since {sha(0)[:7]} made"
    )

    drift(project, range(60, 70))
    assert [(alert["id"], alert["bad_commit"]) for alert in project.alerts()] == [
        (alert["id"], sha(69))
    ]


def test_an_accepted_drift_is_the_level_that_the_next_is_measured_from(project):
    drift(project, range(60))
    [alert] = project.alerts()

    project.patch(f"/alerts/{alert['id']}", state="expected")
    drift(project, range(60, 70))
    assert project.alerts(state="open") == []

    drift(project, range(70, 105))
    [again] = project.alerts(state="open")
    assert again["good_commit"] == sha(59)
    assert [alert["id"] for alert in project.alerts(state="expected")] == [alert["id"]]


def test_drift_is_measured_from_a_pinned_release(project, api):
    drift(project, range(80))

    project.patch(project.route, pinned_commit=sha(40)[:10])
    assert [alert["good_commit"] for alert in project.alerts()] == [sha(40)]

    project.patch(project.route, pinned_commit=sha(70))
    assert project.alerts() == []
    unknown = api.patch(project.route, json={"pinned_commit": sha(999)})
    assert unknown.json()["errors"][0]["field"] == "pinned_commit"
