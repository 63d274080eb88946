"""Made-up timings, through the API and a real worker."""

import random

from backend.tests.generated import commit, noisy, result, sha

BAD = 10


def level(number, factor=1.12, at=BAD):
    return factor if number >= at else 1.0


def upload_step(project, numbers=range(16), **changes):
    for number in numbers:
        project.upload(number, [result(noisy(level(number), number), **changes)])


def test_the_sentence_names_commit_size_scale_and_phase(project):
    def solve(number, ranks):
        sync = 0.2 + (0.12 if number >= BAD and ranks >= 64 else 0)
        phases = {"compute": [noisy(0.8, number, ranks, deviation=0.0005)], "sync": [sync]}
        total = phases["compute"][0] + sync
        return result(total, variant="upcxx/bulk", ranks=ranks, phases=phases)

    for number in random.Random(2).sample(range(16), 16):
        crowded = result(variant="upcxx/bulk", ranks=4096, oversubscribed=True)
        project.upload(number, [crowded, *(solve(number, ranks) for ranks in (8, 64, 512))])

    [alert] = project.alerts()

    assert alert["summary"].startswith(
        f"Commit {sha(BAD)[:7]} (“Change 10”) made minigmg 12% slower from 64 ranks up, "
        "in the sync phase: upcxx/bulk solve_time"
    )
    assert (alert["kind"], alert["cause"], alert["state"]) == ("regression", "runtime", "open")
    assert (alert["good_commit"], alert["bad_commit"]) == (sha(BAD - 1), sha(BAD))
    assert (alert["series_count"], alert["min_ranks"], alert["phase"]) == (2, 64, "sync")
    changes = project.items(f"/alerts/{alert['id']}/changes")
    assert {change["series"]["ranks"] for change in changes} == {64, 512}


def test_a_rate_that_rises_is_an_improvement(project):
    upload_step(project, unit="B/s", better="higher")

    [alert] = project.alerts()

    assert alert["kind"] == "improvement"
    assert "12% faster" in alert["summary"]


def test_a_count_that_leaves_zero_is_a_regression(project):
    for number in range(16):
        project.upload(number, [result(0 if number < BAD else 6, metric="retries", unit="")])

    [alert] = project.alerts()

    assert "worse" in alert["summary"]
    assert "from 0 to 6" in alert["summary"]


def test_noise_and_two_bad_nights_raise_nothing(project):
    for number in range(20):
        bad_night = 1.5 if number in (7, 8, 18, 19) else 1.0
        values = [noisy(bad_night, number, box, deviation=0.02) for box in range(100)]
        project.upload(number, [result(it, params={"box": n}) for n, it in enumerate(values)])

    assert project.alerts() == []


def test_oversubscribed_timings_raise_nothing(project):
    upload_step(project, oversubscribed=True)

    assert project.alerts() == []


def test_unmeasured_commits_widen_the_blame_until_another_config_narrows_it(project):
    project.push([commit(number) for number in range(24)])
    upload_step(project, range(0, 24, 3))
    [wide] = project.alerts()
    assert wide["summary"].startswith(f"A commit in {sha(9)[:7]}..{sha(12)[:7]} made")

    for number in range(5, 15):
        project.upload(number, [result(noisy(level(number), number))], config="udp")

    [narrow] = project.alerts()
    assert (narrow["id"], narrow["series_count"]) == (wide["id"], 2)
    assert (narrow["good_commit"], narrow["bad_commit"]) == (sha(9), sha(10))


def test_a_changed_environment_blames_the_machine(project):
    for number in range(16):
        environment = {"kernel": "6.1" if number < BAD else "6.6", "load": number}
        project.upload(number, [result(noisy(level(number), number))], environment=environment)

    [alert] = project.alerts()

    assert alert["cause"] == "machine"
    assert alert["summary"].startswith("A change of cluster-a (kernel went from 6.1 to 6.6)")


def test_another_host_name_does_not_excuse_a_commit(project):
    for number in range(16):
        environment = {"hostname": "n01" if number < BAD else "n02"}
        project.upload(number, [result(noisy(level(number), number))], environment=environment)

    assert [alert["cause"] for alert in project.alerts()] == ["runtime"]


def test_controls_excuse_only_what_moved_like_them(project):
    for number in range(16):
        machine = noisy(level(number), number)
        project.upload(
            number,
            [
                result(machine, variant="mpi/two-sided", control=True),
                result(machine, variant="upcxx/bulk"),
                result(machine * level(number, 1.6), benchmark="gups"),
            ],
        )

    alerts = {alert["cause"]: alert for alert in project.alerts()}

    assert (alerts["machine"]["series_count"], alerts["runtime"]["series_count"]) == (2, 1)
    assert "gups" in alerts["runtime"]["summary"]


def test_an_alert_keeps_its_id_and_triage_as_data_arrives(project, api):
    upload_step(project, range(14))
    [alert] = project.alerts()
    route = f"/alerts/{alert['id']}"
    api.patch(route, json={"state": "expected", "note": "<i>safety</i> check"}).raise_for_status()
    api.patch(route, json={"state": "acknowledged"}).raise_for_status()

    upload_step(project, range(14, 20))

    [later] = project.alerts(state="acknowledged")
    assert (later["id"], later["note"]) == (alert["id"], "<i>safety</i> check")
    assert project.alerts(state="open") == []
    assert api.patch(route, json={"state": "ignored"}).json()["errors"][0]["field"] == "state"


def test_a_force_push_withdraws_an_alert_and_undoing_it_brings_it_back(project, api):
    commits = [commit(number) for number in range(16)]
    project.push(commits)
    upload_step(project)
    [alert] = project.alerts()

    project.push(commits[:BAD])
    assert project.alerts() == []
    assert api.get(f"/alerts/{alert['id']}").json()["withdrawn"]

    project.push(commits)
    assert project.alerts() == [alert]
