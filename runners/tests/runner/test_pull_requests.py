"""Agents and CI jobs that answer on a real Gitea."""

import json
import re

import pytest

from backend.tests.hosted import Hosted
from pgaswatch.errors import InputError
from pgaswatch.job_documents import JobRequest
from pgaswatch.measuring.agent.permissions import allowed_ends
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.system.git import git
from testbed.sample_history import commit_files

QUICK, SLOW = "0.01", "0.03"


def let_the_agent_work(runner, hosted):
    hosted.poll()
    status, progress = runner("agent", "--once")
    assert status == 0, progress
    hosted.poll()


def test_a_maintainers_request_names_the_function_and_a_strangers_runs_nothing(runner, gitea, api):
    checkout, mistake = runner.runtime.folder, runner.runtime.mistake
    slow_put = git(checkout, "show", f"{mistake}:src/put.cpp", verbatim=True)
    git(checkout, "reset", "--quiet", "--hard", f"{mistake}~")
    hosted = Hosted(gitea, checkout)
    runner.edit('repository = "runtime"', f'repository = "{hosted.url}"')
    runner.edit('families = ["gups"]', 'families = ["rma"]\nvariants = ["shmem/rma"]')
    # Counts, so that the tests beside this one cannot change a verdict.
    runner.edit("ranks = [2]", 'ranks = [1]\nmeasure = ["instructions"]')
    runner.edit("launch_timeout = 10", "launch_timeout = 120")
    settings = '[agent]\npull_requests = true\nsince = "main"'
    runner.edit("[suite]", f'{settings}\n[environment]\nUCX_TLS = "posix,sysv,self"\n[suite]')
    api.post("/projects", json={"name": runner.project, "private": False})
    hosted.connect(api, runner.project)
    number, head = hosted.propose("slow", {"src/put.cpp": slow_put}, by="stranger")
    harmless, its_head = hosted.propose("words", {"README.md": "Other words."})

    hosted.say(number, "/perf", by="stranger")
    hosted.say(harmless, "/perf")
    let_the_agent_work(runner, hosted)
    assert head not in (runner.folder / "builds.log").read_text()
    assert hosted.answers(number) == hosted.statuses(head) == []
    assert "no code that the suite runs has changed" in hosted.answer(harmless)
    assert [job["node_hours"] for job in runner.items("jobs")] == [0]
    assert hosted.statuses(its_head)[-1] == "success"

    hosted.say(number, "/perf")
    let_the_agent_work(runner, hosted)
    assert re.search(r"The cost grew most in [^\n]*read\\_back", hosted.answer(number))
    assert hosted.statuses(head)[-2:] == ["pending", "failure"]
    api.delete(hosted.route)


def test_after_the_merge_the_confirmed_regression_appears_once(napper, gitea, api):
    napper.add(*[QUICK] * 7)
    hosted = Hosted(gitea, napper.runtime.folder)
    api.post("/projects", json={"name": napper.project, "private": False})
    hosted.connect(api, napper.project)
    number, head = hosted.propose("slow", {"seconds": SLOW})
    merge = hosted.merge(number)
    napper.add(SLOW, SLOW, SLOW)

    let_the_agent_work(napper, hosted)

    [alert] = napper.items("alerts")
    assert alert["confirmation"]["verdict"] == "confirmed"
    reported = hosted.answer(number)
    assert reported.startswith("**This pull request brought a confirmed regression.")
    assert re.search(f"bisection ended at {merge[:12]}.*that merge it is {head[:12]}", reported)
    assert "<summary>The report</summary>" in reported
    api.delete(hosted.route)


def test_a_runner_builds_only_a_commit_of_the_pull_request_and_only_if_it_allows_that(napper):
    folder = napper.runtime.folder
    [fork] = napper.add(QUICK)
    git(folder, "switch", "--quiet", "--detach")
    asked, newer = napper.add(SLOW, SLOW)
    git(folder, "update-ref", "refs/merge-requests/7/head", newer)
    git(folder, "switch", "--quiet", "--create", "unrelated", fork)
    [unrelated] = napper.add(SLOW)
    git(folder, "switch", "--quiet", "main")
    napper.add(QUICK)
    config = load_config(napper.config)
    history = Repository(napper.folder / "mirror", str(folder), "main")
    history.fetch()

    def ends(**changes):
        fields = {"kind": "compare", "project": "a", "machine": "a", "base": "main", "head": asked}
        request = JobRequest(**fields | {"pull_request": 7} | changes)
        return [each.hash for each in allowed_ends(config, history, request)]

    with pytest.raises(InputError, match="builds no pull requests"):
        ends()
    config.agent.pull_requests = True
    assert ends() == [fork, asked]
    for changes, cause in [
        ({"head": unrelated}, "force-push"),
        ({"head": fork}, "in main already"),
        ({"base": "unrelated"}, "agent.job_refs"),
        ({"pull_request": None}, "agent.job_refs"),
        ({"pull_request": 8}, "no pull request 8"),
    ]:
        with pytest.raises(InputError, match=cause):
            ends(**changes)


def test_ci_keeps_one_comment_and_never_mixes_the_target_in(napper, gitea, api):
    [fork] = napper.add(QUICK)
    checkout, token = napper.runtime.folder, gitea.tokens["robot"]
    hosted = Hosted(gitea, checkout)
    napper.edit("build = [", "build = ['env >> ../../../builds.log', ")
    number, head = hosted.propose("slow", {"seconds": SLOW})
    gained = commit_files(checkout, "Gain a file", {"file": "1"})
    git(checkout, "update-ref", "refs/remotes/origin/main", gained)
    event = napper.folder / "event.json"
    napper.variables |= {
        "GITEA_ACTIONS": "true",
        "GITHUB_EVENT_PATH": str(event),
        "GITHUB_SERVER_URL": gitea.url,
        "GITHUB_REPOSITORY": hosted.name,
        "PGASWATCH_FORGE_TOKEN": token,
        "ANOTHER_NAME": token,
    }

    def gate(head, *arguments, **variables):
        pull = {"number": number, "head": {"sha": head}, "base": {"ref": "main"}}
        event.write_text(json.dumps({"pull_request": pull}))
        return napper("compare", "--comment", *arguments, **{"PGASWATCH_URL": ""} | variables)

    assert gate(head, PGASWATCH_FORGE_TOKEN="wrong")[0] == 2
    assert not (napper.folder / "builds.log").exists()
    assert gate(head)[0] == 1
    first = hosted.answer(number)
    assert first.startswith(f"**{head[:7]} against {fork[:7]}: nap")
    assert hosted.statuses(head) == ["pending", "failure"]
    assert token not in (napper.folder / "builds.log").read_text()

    hosted.say(number, first, by="stranger")
    git(checkout, "switch", "--quiet", "--detach", gained)
    git(checkout, "-c", "user.name=ci", "-c", "user.email=ci@ci.invalid", "merge", "-q", head)
    api.post("/projects", json={"name": napper.project})
    hosted.connect(api, napper.project)
    assert gate(head, "--upload", fork, "HEAD", PGASWATCH_URL=napper.service.url)[0] == 1
    assert f"against {gained[:7]}" in napper.output
    assert "figures are not posted" in hosted.answer(number)
    assert "nap" not in hosted.answer(number)
    hosted.poll()
    assert [job["verdict"] for job in napper.items("pull-requests")[0]["jobs"]] == ["regression"]
    api.delete(hosted.route)

    status, progress = gate(head, fork, gained)
    assert (status, hosted.statuses(head)[-1]) == (2, "error")
    assert "neither the pull request's head" in progress
    assert hosted.answer(number).startswith("**No verdict: ")
