"""Made-up timings, through the API and a real worker."""

import random
from itertools import product

import pytest
from sqlalchemy.orm import Session

from backend.tests.generated import (
    BAD,
    Project,
    commit,
    level,
    night,
    noisy,
    result,
    sha,
    upload_step,
)
from backend.tests.test_jobs import finish, lease
from pgaswatch_server.alerts.analysis.service import _take_requests
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.projects.service import find_project


def test_the_sentence_names_commit_size_scale_and_phase(project):
    def solve(number, ranks):
        sync = 0.2 + (0.12 if number >= BAD and ranks >= 64 else 0)
        phases = {"compute": [noisy(0.8, number, ranks, deviation=0.0005)], "sync": [sync]}
        levels = {"0": [0.1], "3": [sync - 0.1]}
        total = phases["compute"][0] + sync
        return result(total, variant="upcxx/bulk", ranks=ranks, phases=phases, levels=levels)

    for number in random.Random(2).sample(range(16), 16):
        crowded = result(variant="upcxx/bulk", ranks=4096, oversubscribed=True)
        project.upload(number, [crowded, *(solve(number, ranks) for ranks in (8, 64, 512))])

    [alert] = project.alerts()

    assert alert["summary"].startswith(
        f"Commit {sha(BAD)[:7]} (“Change 10”) made minigmg 12% slower from 64 ranks up, "
        "in the sync phase on level 3: upcxx/bulk solve_time"
    )
    assert (alert["kind"], alert["cause"], alert["state"]) == ("regression", "runtime", "open")
    assert (alert["good_commit"], alert["bad_commit"]) == (sha(BAD - 1), sha(BAD))
    assert (alert["series_count"], alert["min_ranks"], alert["phase"]) == (2, 64, "sync")
    assert (alert["level"], alert["grows_with_scale"]) == ("3", False)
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
        project.upload(number, [result(value, params={"box": n}) for n, value in enumerate(values)])

    assert project.alerts() == []


@pytest.mark.parametrize(("moved", "alerts_at_first"), [(1, 0), (50, 1)])
def test_one_series_among_many_must_last_longer_than_a_group(project, moved, alerts_at_first):
    def results_at(number):
        values = [noisy(level(number) if box < moved else 1, number, box) for box in range(200)]
        return [result(value, params={"box": box}) for box, value in enumerate(values)]

    project.measure(range(BAD + 3), results_at)
    assert len(project.alerts()) == alerts_at_first
    assert len(project.alerts(suspected=True)) == 1 - alerts_at_first

    project.measure(range(BAD + 3, BAD + 6), results_at)
    assert [alert["series_count"] for alert in project.alerts()] == [moved]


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


def test_a_changed_environment_leaves_the_cause_unknown(project):
    for number in range(16):
        environment = {"kernel": "6.1" if number < BAD else "6.6", "load": number}
        project.upload(number, [result(noisy(level(number), number))], environment=environment)

    [alert] = project.alerts()

    assert alert["cause"] == "unknown"
    assert "or a change of cluster-a (kernel went from 6.1 to 6.6) at the same" in alert["summary"]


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
            environment={"kernel": "6.1" if number < BAD else "6.6"},
        )

    alerts = {alert["cause"]: alert for alert in project.alerts()}

    assert (alerts["machine"]["series_count"], alerts["runtime"]["series_count"]) == (2, 1)
    assert "gups 1.6× slower at 1 rank, beyond what the machine did" in alerts["runtime"]["summary"]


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


def test_a_rebase_keeps_the_alert_and_its_triage(project):
    project.push([commit(number) for number in range(16)])
    upload_step(project)
    [alert] = project.alerts()
    project.patch(f"/alerts/{alert['id']}", state="acknowledged")

    rebased = [commit(100 + number, subject=f"Change {number}") for number in range(8, 16)]
    rebased[0]["parents"] = [sha(7)]
    project.push(rebased)
    for number, each in enumerate(rebased, start=8):
        project.upload(each, [result(noisy(level(number), number))])

    [moved] = project.alerts()
    assert (moved["id"], moved["state"]) == (alert["id"], "acknowledged")
    assert moved["bad_commit"] == sha(100 + BAD)


def test_the_order_of_uploads_and_repeating_them_change_nothing(service, api):
    def results_at(number):
        first, second = level(number, 1.1, at=9), level(number, 0.8, at=18)
        return [
            result(noisy(value, number, ranks, deviation=0.01), ranks=ranks)
            for ranks, value in {1: 1.0, 2: first, 4: first * second}.items()
        ]

    def alerts_after(numbers):
        project = Project(service, api)
        for number in numbers:
            run = project.upload(number, results_at(number))
            assert api.post("/runs", json=run).status_code == 200
            if number % 4 == 0:
                service.wait_until_analysed()
        return sorted(
            (alert["summary"], alert["state"], alert["series_count"]) for alert in project.alerts()
        )

    in_order = alerts_after(range(28))

    assert len(in_order) == 2
    assert alerts_after(random.Random(5).sample(range(28), 28)) == in_order


def test_forty_series_together_show_a_step_that_none_shows_alone(project):
    def results_at(number):
        values = (
            noisy(level(number, 1.02, at=20), number, box, deviation=0.03) for box in range(40)
        )
        return [result(value, params={"box": box}) for box, value in enumerate(values)]

    project.measure(range(40), results_at)

    [alert] = project.alerts()
    assert alert["bad_commit"] == sha(20)
    assert "2.1% slower at 1 rank, on average over" in alert["summary"]
    assert alert["series_count"] >= 35


def test_noise_that_forty_series_share_is_not_counted_forty_times(project):
    def results_at(number):
        mood = noisy(1.0, number, deviation=0.04)
        return [result(noisy(mood, number, box), params={"box": box}) for box in range(40)]

    project.measure(range(40), results_at)

    assert project.alerts() == []


def test_a_slow_mode_that_a_pool_of_series_shares_is_no_step(project):
    for number in range(12):
        slow_launches = 2 if number >= 8 else number % 2
        for launch in range(3):
            mode = 1.5 if launch < slow_launches else 1.0
            values = [noisy(mode, number, launch, box, deviation=0.02) for box in range(6)]
            project.upload(
                number, [result(value, params={"box": n}) for n, value in enumerate(values)]
            )

    assert project.alerts() == []


def test_a_loss_of_scaling_efficiency_is_an_alert_that_grows_with_scale(project):
    def results_at(number):
        slowdowns = {1: 1.0, 2: 1.04, 4: 1.1, 8: 1.25}
        return [
            result(noisy(level(number, slowdown), number, ranks) / ranks, ranks=ranks)
            for ranks, slowdown in slowdowns.items()
        ]

    project.measure(range(16), results_at)

    [alert] = project.alerts()
    assert (alert["min_ranks"], alert["grows_with_scale"]) == (2, True)
    assert "up to 25% slower from 2 ranks up, growing with scale" in alert["summary"]


def test_a_step_in_the_newest_commit_is_suspected_until_later_commits_bear_it_out(project):
    for newest in (BAD, BAD + 1):
        upload_step(project, range(newest + 1) if newest == BAD else [newest])
        [suspected] = project.alerts(suspected=True)
        assert (suspected["bad_commit"], project.alerts()) == (sha(BAD), [])
        assert "may have made minigmg 12% slower" in suspected["summary"]

    upload_step(project, [BAD + 2])

    assert [alert["id"] for alert in project.alerts()] == [suspected["id"]]
    assert project.alerts(suspected=True) == []


@pytest.mark.parametrize(
    ("later_runs", "suspected", "alerts"),
    [
        ([(BAD + 1, 1.0, 24)], 0, 0),
        ([(BAD, 1.0, 8)], 0, 0),
        ([(BAD, 1.12, 8)], 0, 1),
        ([(BAD, 1.12, 0.1), (BAD, 1.12, 0.2)], 1, 0),
        ([(BAD - 1, 1.0, 0.1), (BAD, 1.12, 0.2)], 0, 1),
        ([(BAD - 1, 1.12, 0.1), (BAD, 1.12, 0.2)], 1, 0),
    ],
    ids=[
        "the next commit is fine",
        "a re-run is fine",
        "a re-run agrees",
        "more launches in the same night",
        "a re-run beside the commit before",
        "the commit before is slow too",
    ],
)
def test_what_becomes_of_a_suspicion(project, later_runs, suspected, alerts):
    upload_step(project, range(BAD + 1))
    assert len(project.alerts(suspected=True)) == 1

    for number, value, hours in later_runs:
        project.upload(number, [result(noisy(value, hours))], started_at=night(BAD, hours))

    assert (len(project.alerts(suspected=True)), len(project.alerts())) == (suspected, alerts)


@pytest.mark.parametrize("verdict", ["regression", "unchanged"])
def test_a_faint_step_outlives_its_suspicion_only_if_a_rerun_confirmed_it(project, verdict):
    def results_at(number):
        faint = result(level(number, 1.05, at=30) * (1 + 0.022 * (number % 3 - 1)))
        return [faint, *(result(benchmark="other", params={"n": n}) for n in range(300))]

    project.measure(range(33), results_at)
    [suspected] = project.alerts(suspected=True)
    finish(project, lease(project), verdict, slowdown=0.05)
    project.measure(range(33, 39), results_at)

    kept = [alert["id"] for alert in project.alerts() + project.alerts(suspected=True)]
    assert kept == ([suspected["id"]] if verdict == "regression" else [])


def test_a_step_that_fast_and_slow_launches_hide_is_suspected(project):
    fast_launches = [2, 2, 2, 1, 1, 2, 1, 2, 2, 1, 3]
    for number, fast in enumerate(fast_launches):
        for launch in range(3):
            seconds = (1 if launch < fast else 1.9) * level(number, 2, at=8)
            project.upload(number, [result(noisy(seconds, number, launch, deviation=0.05))])

    found = [*project.alerts(), *project.alerts(suspected=True)]

    [alert] = found
    assert alert["kind"] == "regression"
    assert (alert["good_commit"], alert["bad_commit"]) in product(
        map(sha, (6, 7)), map(sha, (8, 9))
    )


def test_a_threshold_set_just_as_an_analysis_begins_is_heeded(project, engine, monkeypatch):
    upload_step(project)
    assert len(project.alerts()) == 1
    take_requests = queue.take_requests

    def after_a_new_threshold(*arguments):
        project.patch(project.route, smallest_change=0.2)
        return take_requests(*arguments)

    monkeypatch.setattr(queue, "take_requests", after_a_new_threshold)
    monkeypatch.setattr(queue, "has_requests_to_take", lambda *_: True)
    with Session(engine) as session:
        _take_requests(engine, find_project(session, project.name).id)

    assert project.alerts() == []
