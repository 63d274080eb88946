"""`pgaswatch agent` against a real server: new commits, jobs, confirmation and bisection."""

import pytest

from pgaswatch.job_documents import JobRequest
from pgaswatch.measuring.agent.job_execution import PreparedJob
from pgaswatch.system.git import git

QUICK, SLOW = 0.01, 0.03


def test_every_eighth_commit_is_enough_to_confirm_and_name_the_guilty_one(napper):
    commits = napper.add(*[QUICK] * 61, SLOW, "", *[SLOW] * 18)
    napper.edit("[agent]", "[agent]\nevery = 8")

    status, progress = napper("agent", "--once")

    assert status == 0, progress
    # The newest was measured first. As an anchor, it is launched only if its neighbour differs.
    stored = napper.stored()
    assert stored.pop(commits[-1]) in (3, 5)
    assert stored == dict.fromkeys(commits[:-1:8], 3)
    [alert] = [alert for alert in napper.items("alerts") if alert["bad_commit"] in commits[57:65]]
    assert (alert["good_commit"], alert["bad_commit"]) == (commits[60], commits[61]), progress
    assert alert["confirmation"]["verdict"] == "confirmed"


def test_a_commit_that_does_not_build_is_skipped_and_named_with_its_neighbour(napper, api):
    commits = napper.add(QUICK, QUICK, "", SLOW, SLOW)
    job = napper.post(api, "bisect", base=commits[0], head="main")
    napper.edit("[agent]", '[agent]\nsince = "main"')

    assert napper("agent", "--once")[0] == 0

    result = napper.job(job)["result"]
    assert (result["good_commit"], result["bad_commit"]) == (commits[1], commits[3])
    assert (result["verdict"], result["skipped"]) == ("unclear", [commits[2]])


@pytest.mark.alone
def test_a_job_on_the_sample_runtime_goes_through_slurm_to_its_verdict(runner, three_nodes, api):
    mistake = runner.runtime.mistake
    settings = '[scheduler]\nkind = "local"\npoll_seconds = 0.2\n[agent]\nsince = "main"'
    settings += '\n[environment]\nUCX_TLS = "posix,sysv,self"'
    runner.edit("[suite]", f'{settings}\n[suite]\nvariants = ["shmem/rma"]')
    # One rank finds a quiet core even on a machine that has other work.
    runner.edit("ranks = [2]", "ranks = [1]")
    runner.use(three_nodes)
    api.post("/projects", json={"name": runner.project})
    request = {"kind": "compare", "project": runner.project, "machine": "test; $(machine)"}
    number = api.post("/jobs", json={**request, "base": f"{mistake}~", "head": mistake}).json()[
        "id"
    ]

    status, progress = runner("agent", "--once")

    job = api.get(f"/jobs/{number}").json()
    assert (status, job["state"]) == (0, "done"), progress
    [comparison] = job["result"]["comparisons"]
    assert (job["result"]["verdict"], comparison["series"]["benchmark"]) == ("regression", "gups")
    assert 0 < comparison["low"] <= comparison["slowdown"] <= comparison["high"]
    assert job["node_hours"] > 0
    assert "[round 6]" in job["log"]


def test_a_small_budget_goes_to_the_newest_commit_and_then_the_gaps(napper):
    commits = napper.add(*[0.1] * 11)
    napper.edit("[agent]", "[budget]\nnode_hours_per_day = 0.0007\n[agent]")

    status, progress = napper("agent", "--once")

    assert status == 0, progress
    assert "wait for tomorrow" in progress
    order, measured = [10, 0, 5, 8, 3, 2], napper.stored()
    assert 1 <= len(measured) <= len(order)
    assert set(measured) == {commits[index] for index in order[: len(measured)]}


def test_two_agents_share_the_commits_and_follow_another_branch(napper):
    commits = napper.add(*[QUICK] * 6)
    git(napper.runtime.folder, "switch", "--quiet", "--create", "release/1")
    napper.add(QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "--create", "scratch")
    napper.add(QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "main")
    napper.edit("[agent]", '[agent]\nbranches = ["release/*"]')
    first = napper.start("agent", "--once")
    other = napper.folder / "other.toml"
    other.write_text(napper.config.read_text().replace('"work"', '"other-work"'))
    napper.config = other

    status, progress = napper("agent", "--once")

    assert (status, first.wait(60)) == (0, 0), progress
    # An anchor gets two launches more, each time.
    assert {commit: count % 2 for commit, count in napper.stored().items()} == dict.fromkeys(
        commits, 1
    )
    assert napper.launches() == sum(napper.stored().values()) + 3


def test_one_agent_follows_two_configs(napper):
    napper.add(QUICK)
    other = napper.folder / "other.toml"
    other.write_text('config = "other"\n' + napper.config.read_text())

    assert napper("agent", "--once", "--config", other)[0] == 0

    assert {series["config"] for series in napper.items("series")} == {"default", "other"}


@pytest.mark.parametrize("scheduler", ["local", "slurm"])
def test_a_running_job_shows_its_log_and_can_be_cancelled(napper, api, request, scheduler):
    base, head = napper.add(QUICK, QUICK)
    napper.edit("[agent]", '[agent]\nsince = "main"')
    assert napper("agent", "--once")[0] == 0
    if scheduler == "slurm":
        napper.use(request.getfixturevalue("slurm"))
    job = napper.post(api, "compare", base=base, head=head)
    agent = napper.start("agent", "--once", STALL_AT="6")
    napper.wait_for(lambda: "[round 1]" in napper.job(job)["log"] and napper.launches() == 6)
    napper.wait_for(lambda: napper.job(job)["node_hours"] > 0)
    while_running = napper.job(job)["node_hours"]

    api.post(f"/jobs/{job}/cancel").raise_for_status()
    napper.wait_for(lambda: list(napper.folder.glob("work/*/batches/job-*/*/stop")))
    (napper.folder / "go-on").touch()

    assert agent.wait(60) == 0
    assert (napper.job(job)["state"], napper.launches()) == ("cancelled", 6)
    assert napper.job(job)["node_hours"] > while_running


def test_a_job_survives_its_agents_death_without_launching_twice(napper, slurm, api):
    base, head = napper.add(QUICK, SLOW)
    napper.edit("[agent]", '[agent]\nsince = "main"')
    assert napper("agent", "--once")[0] == 0
    napper.use(slurm)
    earlier, job = slurm.jobs("all"), napper.post(api, "compare", base=base, head=head)
    agent = napper.start("agent", STALL_AT="6")
    napper.wait_for(lambda: napper.launches() == 6)
    agent.kill()
    agent.wait()
    (napper.folder / "go-on").touch()

    assert napper("agent", "--once")[0] == 0

    assert napper.job(job)["result"]["verdict"] == "regression"
    assert len(slurm.jobs("all")) == len(earlier) + 1


def test_a_job_runs_nothing_that_the_config_does_not_allow(napper, api):
    [commit] = napper.add(QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "--create", "stranger")
    [untrusted] = napper.add(QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "main")
    napper.edit("[agent]", '[agent]\njob_refs = ["main"]')
    mark = napper.folder / "mark"
    texts = [f"$(touch {mark})", f"main; touch {mark}", f"--output={mark}", "main:seconds", "^main"]
    refusals = [({"head": text}, "unknown revision") for text in texts]
    refusals += [
        ({"head": untrusted}, "agent.job_refs"),
        ({"families": ["../nap"]}, "does not offer '../nap'"),
        ({"variants": [texts[0]]}, "does not offer"),
        ({"ranks": [4096]}, "does not offer 4096"),
        ({"size": "paper"}, "no larger than nightly"),
    ]
    jobs = [napper.post(api, "run", **{"head": "main", **fields}) for fields, _ in refusals]
    allowed = napper.post(api, "run", head="main", families=["nap"])

    assert napper("agent", "--once")[0] == 0

    for job, (_, cause) in zip(map(napper.job, jobs), refusals, strict=True):
        assert (job["state"], cause in job["status"]) == ("failed", True), job
    assert napper.job(allowed)["result"]["verdict"] == "measured"
    assert (list(napper.stored()), mark.exists()) == ([commit], False)


def test_old_builds_make_room_for_new_ones(napper):
    napper.add(QUICK)
    napper.edit("[runtime]", "[runtime]\ncache_gigabytes = 1e-9")
    assert napper("agent", "--once")[0] == 0
    [anchor] = napper.add(QUICK)
    assert napper("agent", "--once")[0] == 0
    [newest] = napper.add(QUICK)

    assert napper("agent", "--once")[0] == 0

    kept = {build.name[:12] for build in napper.folder.glob("work/*/builds/*")}
    assert kept == {anchor[:12], newest[:12]}


def test_a_job_of_an_unknown_kind_is_an_error():
    request = JobRequest.model_construct(kind="profile")

    with pytest.raises(AssertionError, match="profile"):
        PreparedJob(request, None, None, None).run(None)


def test_each_config_builds_and_launches_with_its_own_modules(napper, modules):
    napper.add(0.01)
    napper.edit("'test -s seconds'", "'echo $COLOUR $PLAIN > $PGASWATCH_PREFIX/built-with'")
    napper.edit(
        "bash nap.sh", "echo $COLOUR $PLAIN $(<$PGASWATCH_PREFIX/built-with) >> seen; bash nap.sh"
    )
    modules(napper, "red", "setenv COLOUR red\nunsetenv PLAIN")
    other = napper.folder / "other.toml"
    other.write_text(f'config = "plain"\n{napper.config.read_text()}')
    napper.edit("[scheduler]", '[scheduler]\nmodules = ["nap/red"]')

    status, errors = napper("agent", "--once", "--config", other, PLAIN="plain")

    assert status == 0, errors
    assert set((napper.folder / "seen").read_text().splitlines()) == {"red red", "plain plain"}


def test_by_default_a_job_builds_only_the_followed_branches_and_the_tags(napper, api):
    napper.add(QUICK)
    napper.edit("[agent]", '[agent]\nbranches = ["release/*"]')
    heads = {}
    for branch in ("release/1", "tagged", "stranger", "v1", "refs/tags/v2"):
        git(napper.runtime.folder, "switch", "--quiet", "--create", branch, "main")
        [heads[branch]] = napper.add(QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "main")
    git(napper.runtime.folder, "tag", "v1", heads["tagged"])
    jobs = {
        branch: napper.post(api, "run", head=head)
        for branch, head in {**heads, "main": "main"}.items()
    }

    assert napper("agent", "--once")[0] == 0

    states = {branch: napper.job(job)["state"] for branch, job in jobs.items()}
    assert states == {
        **dict.fromkeys(["main", "release/1", "tagged"], "done"),
        **dict.fromkeys(["stranger", "v1", "refs/tags/v2"], "failed"),
    }
