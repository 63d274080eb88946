"""A regression that comes on the same night as a change of the environment."""

import pytest

from backend.tests.generated import BAD, level, noisy, result, sha
from backend.tests.test_jobs import finish, lease


def upload_step_with_new(project, fact):
    for number in range(16):
        results = [result(noisy(level(number), number), benchmark="gups")]
        project.upload(number, results, environment={fact: "old" if number < BAD else "new"})


@pytest.mark.parametrize(("fact", "cause"), [("suite.ft", "runtime"), ("suite.gups", "unknown")])
def test_only_a_benchmarks_own_sources_can_explain_its_step(project, fact, cause):
    upload_step_with_new(project, fact)

    [alert] = project.alerts()
    assert alert["cause"] == cause
    assert ("or an edit of the benchmark" in alert["summary"]) == (cause == "unknown")


@pytest.mark.parametrize(
    ("verdict", "cause"), [("regression", "runtime"), ("unchanged", "machine")]
)
def test_a_rerun_decides_between_the_commit_and_the_environment(project, verdict, cause):
    upload_step_with_new(project, "kernel")
    [before] = project.alerts()

    assert before["cause"] == "unknown"
    assert "or a change of cluster-a (kernel went from old to new)" in before["summary"]
    job = lease(project)
    finish(project, job, verdict)

    assert (job["request"]["base"], job["request"]["head"]) == (sha(BAD - 1), sha(BAD))
    [alert] = project.alerts()
    assert (alert["id"], alert["cause"]) == (before["id"], cause)
    assert alert["summary"].startswith("Commit" if cause == "runtime" else "A change of cluster-a")
    assert "may have" not in alert["summary"]
    assert lease(project) is None
