"""What an alert says of why, from instruction counts and from agents' profiles."""

from base64 import b64encode
from uuid import uuid4

import pytest

from backend.tests.generated import Project, commit, level, noisy, result, sha
from backend.tests.test_jobs import finish, lease, post, report
from pgaswatch.job_documents import MAX_REPRODUCER_BYTES

KINDS = ["run", "compare", "bisect", "explain"]
SERIES = {"benchmark": "minigmg", "metric": "solve_time"}
PROFILE = {
    "profiler": "perf",
    "unit": "s",
    "base": 1.0,
    "head": 1.12,
    "functions": [
        {"function": "check", "base": 0, "head": 0.12, "touched": True, "file": "a.c", "line": 7}
    ],
    "frames": ["put", "check"],
    "stacks": [{"frames": [0], "base": 1, "head": 1}, {"frames": [0, 1], "base": 0, "head": 0.12}],
}


def explained(**explanation):
    return {
        "verdict": "regression",
        "summary": "Slower.",
        "base": sha(9),
        "head": sha(10),
        "explanation": {"series": SERIES, **explanation},
        "report": "# Slower\n",
    }


def finished(project, found, **changes):
    place = {"project": project.name, "machine": "cluster-a", "config": "default"}
    request = {"kind": "explain", "base": sha(9), "head": sha(10), **place}
    return {"key": str(uuid4()), "request": request, "result": found, **changes}


def test_a_confirmed_merge_is_bisected_and_then_explained(project, stranger):
    project.patch(project.route, private=False)
    for number in range(16):
        parents = {"parents": [sha(9), sha("tip")]} if number == 10 else {}
        project.upload(commit(number, **parents), [result(noisy(level(number), number))])
    finish(project, lease(project), "regression")
    inside = {"good": commit(101), "bad": commit(102), "count": 1}
    ends = {"good_commit": sha(9), "bad_commit": sha(10)}
    finish(project, lease(project), "found", inside_merge=inside, **ends)

    assert lease(project) is None, "an agent of an earlier release cannot explain"
    job = lease(project, kinds=KINDS)
    assert [job["request"][name] for name in ("kind", "base", "head")] == [
        "explain",
        sha(101),
        sha(102),
    ]
    archive = b64encode(b"archive").decode()
    report(project, job, state="done", result=explained(profile=PROFILE), reproducer=archive)

    [alert] = project.alerts()
    assert alert["summary"].startswith(
        f"Commit {sha(102)[:7]} (“Change 102”), merged in {sha(10)[:7]}, made minigmg 12% slower"
    )
    assert alert["summary"].endswith("; the cost grew most in check (a.c:7, changed).")
    assert lease(project, kinds=KINDS) is None
    route = f"/jobs/{job['id']}"
    assert stranger.get(f"{route}/profile").text == "put 1000000000000\nput;check 120000000000\n"
    assert stranger.get(f"{route}/report").text == "# Slower\n"
    assert stranger.get(f"{route}/reproducer").status_code == 401
    assert project.api.get(f"{route}/reproducer").content == b"archive"
    project.patch(project.route, private=True)
    assert stranger.get(f"{route}/profile").status_code == 401


def test_an_uploaded_explanation_reaches_its_alert_and_moves_with_the_project(
    project, service, api
):
    runs = [project.upload(number, [result(noisy(level(number), number))]) for number in range(16)]
    project.alerts()
    count = {"series": SERIES, "unit": "instructions", "better": "lower", "verdict": "unchanged"}
    upload = finished(project, explained(instructions=count, why_no_profile="no profiler"))

    ids = {post(project, f"{project.route}/finished-jobs", upload, 201)["id"] for _ in range(2)}

    [alert] = project.alerts()
    assert ids == {alert["explanation"]["job_id"]}
    assert "its instruction count did not change" in alert["summary"]
    copy = Project(service, api)
    for run in runs:
        post(copy, "/runs", {**run, "id": str(uuid4()), "project": copy.name}, 201)
    api.put(f"{copy.route}/records", json=api.get(f"{project.route}/records").json())
    [moved] = copy.alerts()
    assert moved["summary"] == alert["summary"]
    job = api.get(f"/jobs/{moved['explanation']['job_id']}").json()
    assert (job["project"], job["result"]["explanation"]["why_no_profile"]) == (
        copy.name,
        "no profiler",
    )


@pytest.mark.parametrize(
    ("profile", "reproducer", "cause"),
    [
        ({"stacks": PROFILE["stacks"] * 400}, b"", "600"),
        ({"frames": ["put"]}, b"", "refers to a frame"),
        ({}, bytes(MAX_REPRODUCER_BYTES + 1), "over the limit of 2 MiB"),
    ],
    ids=["stacks", "frames", "reproducer"],
)
def test_a_profile_or_reproducer_past_its_limit_is_refused(project, profile, reproducer, cause):
    found = explained(profile=PROFILE | profile)
    upload = finished(project, found, reproducer=b64encode(reproducer).decode())

    answer = project.api.post(f"{project.route}/finished-jobs", json=upload)

    assert (answer.is_client_error, cause in answer.json()["detail"]) == (True, True), answer.text


def test_a_cancelled_bisection_still_narrows_its_alert(project):
    project.push([commit(number) for number in range(64)])
    project.measure(range(0, 64, 4), lambda number: [result(noisy(level(number, at=38), number))])
    finish(project, lease(project), "regression")
    job = lease(project)

    post(project, f"/jobs/{job['id']}/cancel")
    finish(project, job, "unclear", good_commit=sha(37), bad_commit=sha(39))

    [alert] = project.alerts()
    assert (alert["good_commit"], alert["bad_commit"]) == (sha(37), sha(39))


def put(value, **changes):
    return result(value, **{"benchmark": "rma", "metric": "put_latency", **changes})


def count(value):
    return put(
        value, metric="put_instructions", unit="instructions", params={"counter": "valgrind"}
    )


@pytest.mark.parametrize(("count_after", "is_said"), [(400, True), (440, False)])
def test_an_alert_says_when_the_time_moved_and_the_count_did_not(project, count_after, is_said):
    project.measure(
        range(16),
        lambda number: [
            put(noisy(level(number), number)),
            count(count_after if number > 9 else 400),
        ],
    )

    [alert] = project.alerts()

    assert ("its instruction count did not change" in alert["summary"]) == is_said


def test_two_percent_more_instructions_raise_an_alert(project):
    project.measure(range(16), lambda number: [count(400 * level(number, 1.02))])

    [alert] = project.alerts()

    assert alert["summary"].endswith(
        "made rma 2% costlier at 1 rank: put_instructions (counter=valgrind) went from "
        "400 instructions to 408 instructions."
    )
