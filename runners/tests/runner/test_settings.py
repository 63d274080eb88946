"""Run-time settings of one build."""

import random

import pytest

from pgaswatch.documents.runs import Result
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.ranking import rankings
from pgaswatch.statistics.experiments.samples_by_series import Step

SETTINGS = """
[[settings]]
name = "usual"

[[settings]]
name = "slow"
environment = { NAP = "0.02", SITE_TOKEN = "hidden-in-a-setting" }
"""


@pytest.fixture
def two(napper):
    napper.edit("'test -s seconds'", "'echo \"nap=$NAP\" >> ../../../builds', 'test -s seconds'")
    napper.config.write_text(napper.config.read_text() + SETTINGS)
    return napper


def builds(runner):
    return (runner.folder / "builds").read_text().split()


def levels(runner):
    """In milliseconds, by config."""
    histories = {
        series["config"]: runner.service.get(f"/series/{series['id']}/history")["items"]
        for series in runner.items("series")
        if series["metric"] == "nap_time"
    }
    return {
        config: [round(point["value"] / 1e3) for point in points]
        for config, points in histories.items()
    }


def test_each_setting_is_a_config_and_all_share_the_builds_and_the_batch_job(two, slurm):
    commits = two.add(0.002, 0.004)
    two.use(slurm)

    status, progress = two("run", *commits)

    assert (status, levels(two)) == (0, {"usual": [2, 4], "slow": [20, 20]}), progress
    assert builds(two) == ["nap=", "nap="]
    assert progress.count("queued batch job") == 1


def test_a_named_config_goes_before_its_settings_except_the_one_that_continues_it(two):
    two.edit("[runtime]", 'config = "usual"\n[runtime]')

    assert two("run", *two.add(0.002))[0] == 0

    assert levels(two) == {"usual": [2], "usual-slow": [20]}


def test_a_commit_that_does_not_build_is_built_once_and_fails_under_every_setting(two):
    two("run", *two.add(""))

    assert sorted(run["config"] for run in two.items("runs")) == ["slow", "usual"]
    assert len(builds(two)) == 1


def test_a_settings_secret_is_not_uploaded(two):
    two.edit('"bash nap.sh"', '"echo token $SITE_TOKEN >&2; exit 1"')

    two("run", "--no-upload", *two.add(0.002))

    spooled = "".join(file.read_text() for file in two.spooled())
    assert "token REDACTED" in spooled
    assert "hidden-in-a-setting" not in spooled


def test_the_agent_measures_all_settings_and_takes_the_jobs_of_each(two, api):
    old, new = two.add(0.002, 0.004)
    jobs = [two.post(api, "compare", config=name, base=old, head=new) for name in ("usual", "slow")]

    status, progress = two("agent", "--once")

    assert (status, levels(two)) == (0, {"usual": [2, 4], "slow": [20, 20]}), progress
    assert [two.job(job)["result"]["verdict"] for job in jobs] == ["regression", "unchanged"]
    assert len(builds(two)) == 2


def test_two_settings_of_one_commit_are_compared(two):
    two.add(0.002)

    status, progress = two("compare", "--setting", "usual", "--setting", "slow", "main")

    assert status == 1, progress
    assert "slow against usual: " in two.output
    assert "10× slower" in two.output
    assert len(builds(two)) == 1


def test_two_commits_are_compared_under_the_setting_that_is_named_and_never_a_guessed_one(two):
    commits = two.add(0.002, 0.004)

    status, errors = two("compare", *commits)
    assert (status, "one of the settings usual, slow" in errors) == (2, True), errors

    assert two("compare", "--setting", "slow", *commits)[0] == 0
    assert two("compare", "--setting", "usual", *commits)[0] == 1


def test_a_sweep_names_the_best_value(napper):
    napper.add(0.002)

    status, progress = napper("compare", "--sweep", "NAP=0.004,0.001,0.008", "main")

    heading, row = (line.split() for line in napper.output.splitlines()[:2])
    assert (status, heading) == (0, ["Series", "0.004", "0.001", "0.008", "Best"]), progress
    assert row[-1] == "0.001"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sweep", "NAP=1", "main"], "two values or more"),
        (["--sweep", "NAP=1", "--sweep", "OTHER=2", "main"], "one variable"),
        (["--sweep", "NAP=1,2", "main", "main"], "at one revision"),
        (["--setting", "usual", "--setting", "fast", "main"], "it has usual, slow"),
        (["--setting", "slow", "--setting", "slow", "main"], "two different settings"),
    ],
)
def test_a_wrong_choice_builds_nothing(two, arguments, cause):
    two.add(0.002)

    status, errors = two("compare", *arguments)

    assert (status, cause in errors, (two.folder / "builds").exists()) == (2, True, False), errors


def test_only_a_variable_that_can_change_a_build_repeats_it(napper):
    napper.edit("'test -s seconds'", "'echo built$FI_NAMED >> ../../../builds'")
    napper.add(0.002)
    config, counts = napper.config.read_text(), []
    for variable in (
        'FI_PROVIDER = "tcp"',
        'UCX_TLS = "self"',
        'UCX_HOME = "/sw"',
        'FI_NAMED = "1"',
    ):
        napper.config.write_text(f"{config}\n[environment]\n{variable}\n")
        assert napper("run", "--no-upload", FI_TCP_IFACE=str(len(counts)))[0] == 0
        counts.append(len(builds(napper)))

    assert counts == [1, 1, 2, 3]


def test_a_setting_has_its_own_launcher_and_programs_on_a_shared_runtime(runner):
    runner.config.write_text(
        runner.config.read_text()
        + """
        [[settings]]
        name = "plain"
        [[settings]]
        name = "other"
        environment = { OSHMEM_CXXFLAGS_UNUSED = "1" }
        launcher = ["env", "{launcher}", "--oversubscribe", "-n", "{ranks}"]
        """
    )

    status, progress = runner("run")

    commands = {
        run["config"]: runner.service.get(f"/runs/{run['id']}")["context"]["launches"][0]["command"]
        for run in runner.items("runs")
    }
    assert (status, "timeout" in runner.output, "failed" in runner.output) == (0, False, False)
    assert [commands[name].startswith("env ") for name in ("plain", "other")] == [False, True]
    assert (runner.folder / "builds.log").read_text().count("PGASWATCH_COMMIT=") == 1
    assert len([*runner.folder.glob("work/*/builds/**/suite.json")]) == 2, progress


def launches(chance, means):
    def result(mean):
        timing = (
            {"samples": [mean * chance.lognormvariate(0, 0.05)]} if mean else {"message": "crashed"}
        )
        status = {"status": "ok" if mean else "failed", "unit": "s", "better": "lower"}
        return Result(benchmark="rma", metric="put" if mean else "launch", **timing, **status)

    return [(Step(at, 0), [result(mean)]) for _ in range(12) for at, mean in enumerate(means)]


def test_noise_alone_rarely_rules_a_value_out_and_a_real_gap_does():
    chance, experiment = random.Random(1), ComparisonExperiment(1)

    def best(*means):
        [ranking] = rankings(experiment, launches(chance, means), len(means))
        return sorted(ranking.best)

    assert sum(best(1, 1, 1, 1) != [0, 1, 2, 3] for _ in range(40)) <= 1
    assert best(1.3, 1, None, 1, 2) == [1, 3]
