"""A comparison of stored results accounts for every series."""

import html
import os
import subprocess

import numpy as np
import pytest

from backend.tests.generated import commit, noisy, result, sha
from pgaswatch.job_documents import Comparison, SeriesName
from pgaswatch.statistics.experiments.verdicts import summarize
from pgaswatch.statistics.model.differences import Side, differences
from testbed.service import PGASWATCH

FAILED = {"status": "failed", "message": "crashed", "samples": []}


def compare(project, base=0, head=1, **params):
    params |= {"base": sha(base), "head": sha(head)}
    return project.api.get(f"{project.route}/compare", params=params).raise_for_status().json()


def test_an_imported_history_fails_the_gate_on_zeros_and_a_missing_series(project, tmp_path):
    lines = ["benchmark,metric,value,unit,commit,date"]
    for day in range(12):
        is_bad = day >= 8
        rows = [
            f"get,latency,{noisy(2, day)},us",
            f"put,bandwidth,{0 if is_bad else noisy(900, day)},MB/s",
            f"put,retry_time,{noisy(12, day) if is_bad else 0},us",
            *[f"amo,latency,{noisy(3, day)},us"] * (not is_bad),
        ]
        lines += [f"{row},c{day},2026-01-{day + 1:02}" for row in rows]
    (tmp_path / "history.csv").write_text("\n".join(lines))

    def pgaswatch(*arguments):
        command = [PGASWATCH, *arguments, "--project", project.name]
        options = {"env": os.environ | project.service.environment, "cwd": tmp_path}
        return subprocess.run(command, capture_output=True, text=True, **options)

    assert pgaswatch("import", "history.csv", "--machine", "m").returncode == 0
    project.alerts()
    broken, fine = pgaswatch("compare", "c7", "c11"), pgaswatch("compare", "c9", "c11")

    assert (broken.returncode, fine.returncode) == (1, 0), broken.stderr
    rows = {
        line.split()[1] + " " + line.split()[2]: line for line in broken.stdout.split("\n")[1:4]
    }
    assert rows["amo latency"].endswith("no longer reported")
    assert rows["put bandwidth"].endswith("fell to 0")
    assert rows["put retry_time"].endswith("rose from 0")
    assert "none of 3 series moved" in fine.stdout


def test_every_series_is_judged_or_counted(project):
    def results_at(is_head):
        return [
            result(0.0, metric="idle"),
            result(metric="sized", params={"bytes": 8}, **FAILED if is_head else {}),
            result(metric="sized", params={"bytes": 4096}, **FAILED),
            result(metric="added" if is_head else "gone"),
            result(metric="busy", disturbed=bool(is_head)),
            result(metric="crowded", oversubscribed=True),
            result(metric="reference", control=True),
            *[result(metric="retired"), result(metric="launch", ranks=2, **FAILED)] * (not is_head),
        ]

    project.measure(range(2), results_at)
    project.upload(0, [result()], machine="cluster-b")
    project.patch(f"/series/{project.series(metric='retired')[0]['id']}/settings", muted=True)

    page = compare(project)

    fields = ("verdict", "base", "head", "message")
    assert [(row["series"]["metric"], *map(row.get, fields)) for row in page["items"]] == [
        ("sized", "broke", 1, None, "crashed"),
        ("gone", "broke", 1, None, "no longer reported"),
        ("idle", "unchanged", 0, 0, None),
    ]
    reasons = ["new", "disturbed", "oversubscribed", "failing", "unmeasured", "muted", "control"]
    assert page["not_compared"] == dict.fromkeys(reasons, 1)
    assert compare(project, metric="gone")["verdicts"] == {"broke": 1}


def test_a_series_that_another_config_lacks_has_not_vanished(project):
    project.upload(0, [result(), result(ranks=2)])
    project.upload(0, [result()], config="debug")

    page = compare(project, head=0, base_config="default", config="debug")

    assert (page["verdicts"], page["not_compared"]) == ({"unclear": 1}, {"unmeasured": 1})


def test_without_parents_the_order_of_the_branch_gives_the_merge_base(project):
    for number in range(4):
        project.upload(commit(number, parents=[]), [result()])
    project.upload(commit(9, parents=[sha(1)]), [result()], branch="feature")

    pairs = [(0, 3), (3, 0), (3, 9), (0, 9)]
    bases = [compare(project, *pair, merge_base=True)["base"]["hash"] for pair in pairs]

    assert bases == [sha(0), sha(3), sha(1), sha(0)]


def side(logs):
    """Each row has the launches of one series."""
    count, launches = logs.shape
    return Side(
        median=np.median(logs, axis=1),
        mean=logs.mean(axis=1),
        best=logs.min(axis=1),
        worst=logs.max(axis=1),
        is_zero=np.zeros(count, bool),
        launches=np.full(count, float(launches)),
        squares=logs.var(axis=1) * launches,
        noise=np.full(count, np.nan),
    )


@pytest.mark.parametrize(("slow", "quiet"), [(1, 0), (1, 500), (20, 500)])
def test_a_large_slowdown_with_its_interval_above_the_threshold_is_a_regression(slow, quiet):
    base, head = np.random.default_rng(0).normal(0, 0.05, (2, slow + quiet, 3))
    base[:slow] = [-0.364, 0, 0.364]
    head[:slow] = base[:slow] + np.log(2.92)

    found = differences(side(base), side(head))

    ends = np.expm1(found.size[0] + np.array([-1, 1]) * found.margin[0])
    assert ends == pytest.approx([0.28, 5.69], rel=0.02)
    assert found.verdicts[:slow] == ["regression"] * slow


@pytest.mark.parametrize("deviation", [0.1, 0.2, 0.5])
@pytest.mark.parametrize("launches", [2, 3, 10])
def test_hundreds_of_noisy_series_rarely_show_a_regression_by_chance(deviation, launches):
    trials = np.random.default_rng(0).normal(0, deviation, (100, 2, 300, launches))

    failed = sum("regression" in differences(*map(side, trial)).verdicts for trial in trials)

    assert failed <= 5


def test_without_parents_the_branchs_order_gives_the_nearest_measured_ancestor(project):
    for number, config in enumerate(["ucx", "ucx", "default", "ucx", "default"]):
        project.upload(commit(number, parents=[]), [result()], config=config)

    page = compare(project, base=2, head=4, config="ucx", nearest=True)

    assert (page["base"]["hash"], page["head"]["hash"]) == (sha(1), sha(3))


def gate(project, *arguments, **variables):
    command = [PGASWATCH, "compare", "--project", project.name, *arguments, sha(0), sha(1)]
    env = os.environ | project.service.environment | variables
    return subprocess.run(command, capture_output=True, text=True, env=env)


def launch(project, number, values, **changes):
    for value in values:
        project.upload(number, [result(value)], **changes)


@pytest.mark.parametrize("form", ["table", "markdown", "junit"])
def test_a_probable_slowdown_exits_4(project, form):
    launch(project, 0, [0.9, 1.0, 1.0, 1.0, 1.31])
    launch(project, 1, [1.3, 1.4, 1.45, 1.5, 1.6])

    done = gate(project, "--format", form)

    assert (done.returncode, "may be 1.4× slower" in html.unescape(done.stdout)) == (4, True), (
        done.stderr
    )


@pytest.mark.parametrize("series", [1, 20, 300])
@pytest.mark.parametrize("launches", [2, 3, 6])
def test_noise_alone_seldom_leaves_the_gate_in_doubt(series, launches):
    chance, name = np.random.default_rng(0), SeriesName(benchmark="b", metric="m")

    def side(noise):
        logs = chance.normal(0, noise, (launches, series))
        return Side(
            median=np.median(logs, 0),
            mean=logs.mean(0),
            best=logs.min(0),
            worst=logs.max(0),
            is_zero=np.zeros(series, bool),
            launches=np.full(series, launches),
            squares=launches * logs.var(0),
            noise=np.full(series, np.nan),
        )

    def verdict():
        noise = chance.lognormal(np.log(0.04), 0.8, series)
        found = differences(side(noise), side(noise))
        ends = np.expm1([found.size, found.size - found.margin, found.size + found.margin])
        fields = {"series": name, "unit": "s", "better": "lower", "launches": launches}
        comparisons = [
            Comparison(verdict=verdict, slowdown=slowdown, low=low, high=high, **fields)
            for verdict, slowdown, low, high in zip(found.verdicts, *ends, strict=True)
        ]
        return summarize(comparisons, sha(0), sha(1), fewest=1).verdict

    assert [verdict() for _ in range(200)].count("unclear") <= 10


def test_unlike_machines_get_a_reason_and_no_verdict(project, api):
    launch(project, 0, [1.0, 1.01, 0.99], environment={"cpu": "Milan", "job_id": 1})
    launch(project, 1, [1.63, 1.64, 1.62], environment={"cpu": "Rome", "job_id": 2})
    reason = "No verdict on 1 series of cluster-a: cpu was Milan at the base and Rome at the head."

    page, done = compare(project), gate(project)
    report = api.get(f"{project.route}/report", params={"base": sha(0), "head": sha(1)}).json()

    assert (page["items"], page["not_compared"]) == ([], {"unlike": 1})
    assert [each["facts"] for each in page["unlike_machines"]] == [{"cpu": ["Milan", "Rome"]}]
    assert (done.returncode, reason in done.stderr) == (3, True), done.stderr
    [place] = report["places"]
    assert (place["findings"], place["unlike_machines"][0]["reason"]) == ([], reason)

    launch(project, 0, [1.62, 1.63], environment={"cpu": "Rome", "job_id": 3})
    [row] = compare(project)["items"]
    assert (row["verdict"], row["base"]) == ("unchanged", 1.625)


def test_a_fact_withholds_only_the_verdicts_that_it_concerns(project):
    for number, value in [(0, 1.0), (0, 1.01), (1, 2.0), (1, 2.01)]:
        results = [result(value, benchmark=name) for name in ("edited", "untouched")]
        project.upload(number, results, environment={"suite.edited": number})
        in_one_batch = {"environment": {"compiler": number}, "batch": sha(0)[:32]}
        project.upload(number, [result(value)], machine="cluster-b", **in_one_batch)

    page, done = compare(project), gate(project)

    assert {row["series"]["benchmark"] for row in page["items"]} == {"untouched", "minigmg"}
    assert (done.returncode, "suite.edited was 0" in done.stdout) == (1, True)


def test_the_gate_reads_a_public_project_without_a_token(project):
    launch(project, 0, [1.0, 1.01])
    launch(project, 1, [1.0, 1.01])
    project.patch(project.route, private=False)
    assert gate(project, PGASWATCH_TOKEN="").returncode == 0

    project.patch(project.route, private=True)
    refused = gate(project, PGASWATCH_TOKEN="")
    assert (refused.returncode, "PGASWATCH_TOKEN" in refused.stderr) == (2, True), refused.stderr
