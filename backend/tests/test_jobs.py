"""The queue of jobs, with the test playing the agents."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone

import pytest

from backend.tests.generated import commit, level, noisy, result, sha, upload_step


def worker(agent="one", **changes):
    return {"machine": "cluster-a", "config": "default", "agent": agent, **changes}


def post(project, route, body=None, status=200):
    response = project.api.post(route, json=body)
    assert response.status_code == status, response.text
    return response.json()


def queue(project, **changes):
    job = {"kind": "run", "project": project.name, "machine": "cluster-a", "head": "main"}
    return post(project, "/jobs", {**job, **changes}, 202)


def lease(project, *agent, **changes):
    project.service.wait_until_analysed()
    return post(project, f"{project.route}/leases", worker(*agent, **changes))["job"]


def report(project, job, agent="one", status=200, **fields):
    body = {"agent": agent, "state": "running", **fields}
    return post(project, f"/jobs/{job['id']}/reports", body, status)


def finish(project, job, verdict, slowdown=0.12, **fields):
    row = {"series": job["request"]["suspects"][0]["series"], "unit": "s", "better": "lower"}
    row |= {
        "verdict": verdict,
        "slowdown": slowdown,
        "low": slowdown - 0.01,
        "high": slowdown + 0.01,
    }
    outcome = {"verdict": verdict, "summary": "As measured.", "head": job["request"]["head"]}
    outcome |= fields or {"comparisons": [row]}
    report(project, job, state="done", result=outcome, node_hours=0.5)


def test_jobs_go_out_by_priority_to_their_own_machine_and_config(project):
    plain, urgent = queue(project), queue(project, priority=5)
    queue(project, machine="cluster-b", priority=9)
    queue(project, config="debug", priority=9)

    taken = [lease(project, agent) for agent in ("one", "two", "three", "one")]

    assert plain["state"] == "queued"
    assert [job and job["id"] for job in taken] == [urgent["id"], plain["id"], None, urgent["id"]]


def test_agents_that_ask_at_once_never_share_a_job_or_a_commit(project):
    ids = {queue(project)["id"] for _ in range(4)}
    wish = [sha(number) for number in range(5)]
    project.upload(0, [result()])

    def ask(agent):
        reserved = post(project, f"{project.route}/reservations", worker(agent, commits=wish))
        return lease(project, agent), reserved["granted"]

    with ThreadPoolExecutor(8) as pool:
        jobs, granted = zip(*pool.map(ask, "abcdefgh"), strict=True)

    assert sorted(job["id"] for job in jobs if job) == sorted(ids)
    assert sorted(granted, key=len)[-2:] == [[], wish[1:]]
    holder = "abcdefgh"[granted.index(wish[1:])]
    post(project, f"{project.route}/reservations", worker(holder, commits=[]))
    assert ask("z")[1] == wish[1:]


def test_a_lost_lease_is_queued_again_and_its_old_holder_is_turned_away(project):
    queued = queue(project)
    job = lease(project, seconds=1)
    assert report(project, job, status=200, log="building")["log"] == "building"
    time.sleep(1.1)

    assert project.api.get(f"/jobs/{queued['id']}").json()["state"] == "queued"
    assert lease(project, "two")["id"] == queued["id"]
    assert "not leased to one" in report(project, job, status=409)["detail"]


def test_a_job_that_no_agent_survives_ends_and_one_handed_back_waits(project):
    poison = queue(project)
    assert [bool(lease(project)) for _ in range(21)] == [True] * 20 + [False]
    assert project.api.get(f"/jobs/{poison['id']}").json()["state"] == "failed"

    queue(project)
    assert report(project, lease(project), state="queued")["state"] == "queued"
    assert lease(project) is None


def test_the_agent_learns_that_its_job_was_cancelled(project):
    queue(project)
    job = lease(project)

    post(project, f"/jobs/{job['id']}/cancel")

    assert report(project, job)["state"] == "cancelled"
    assert report(project, job, state="failed")["state"] == "cancelled"
    assert lease(project) is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"kind": "compare"}, "a compare job needs a base"),
        ({"kind": "profile"}, "kind: "),
        ({"base": "v1"}, "takes no base"),
        ({"command": "make"}, "unknown field"),
        ({"project": "absent"}, "there is no project 'absent'"),
    ],
)
def test_a_faulty_job_is_refused_with_its_cause(project, changes, cause):
    job = {"kind": "run", "project": project.name, "machine": "cluster-a", "head": "main"}

    assert cause in post(project, "/jobs", {**job, **changes}, 422)["detail"]


def test_a_confirmed_alert_is_bisected_and_then_names_one_commit(project):
    project.push([commit(number) for number in range(64)])
    project.measure(range(0, 64, 4), lambda number: [result(noisy(level(number, at=38), number))])

    confirming = lease(project)
    request = confirming["request"]
    assert (request["kind"], request["base"], request["head"]) == ("compare", sha(36), sha(40))
    assert request["suspects"][0]["slowdown"] == pytest.approx(0.12, abs=0.01)
    finish(project, confirming, "regression")
    bisecting = lease(project)
    assert bisecting["request"]["kind"] == "bisect"
    finish(project, bisecting, "found", good_commit=sha(37), bad_commit=sha(38))
    project.upload(63, [result(1.12)])

    [alert] = project.alerts()
    assert (alert["good_commit"], alert["bad_commit"]) == (sha(37), sha(38))
    assert alert["summary"].startswith(
        f"Commit {sha(38)[:7]} (“Change 38”) made minigmg 12% slower at 1 rank, "
        "and a re-run confirmed it"
    )
    comparison = alert["confirmation"]["comparison"]
    assert (comparison["low"], comparison["high"]) == pytest.approx((0.11, 0.13))
    assert lease(project) is None


def test_a_rerun_decides_a_suspected_change(project):
    upload_step(project, range(11))
    assert project.alerts() == []

    finish(project, lease(project), "unchanged", slowdown=0.0)
    [suspected] = project.alerts(suspected=True)
    assert suspected["confirmation"]["verdict"] == "not_reproduced"
    assert "but a re-run did not reproduce it" in suspected["summary"]
    assert lease(project) is None

    post(project, f"/alerts/{suspected['id']}/confirm", status=202)
    post(project, f"/alerts/{suspected['id']}/confirm", status=409)
    finish(project, lease(project), "regression")
    [alert] = project.alerts()
    assert (alert["id"], alert["bisection"]) == (suspected["id"], None)


def test_usage_adds_up_runs_and_reruns(project):
    now = datetime.now(timezone.utc).isoformat()
    for number, hours in enumerate([0.25, 0.5, "many"]):
        project.upload(number, [result()], started_at=now, context={"node_hours": hours})
    queue(project, kind="compare", base="v1")
    report(project, lease(project), node_hours=2)

    days = project.items(f"{project.route}/usage")

    assert [sum(day[purpose] for day in days) for purpose in ("measuring", "rerunning")] == [
        0.75,
        2,
    ]


def test_a_backlog_of_alerts_is_queued_over_several_leases(project):
    def results_at(number):
        times = {f"b{step}": level(number, 1.5, 8 + step) for step in range(22)}
        return [result(noisy(time, name, number), benchmark=name) for name, time in times.items()]

    runs = [project.run(number, results_at(number)) for number in range(38)]
    post(project, "/runs/batch", {"runs": runs})

    queued = [lease(project) and len(project.items(f"{project.route}/jobs")) for _ in range(2)]

    assert (len(project.alerts()), queued) == (22, [20, 22])
