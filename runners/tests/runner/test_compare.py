"""`pgaswatch compare`, as a CI job calls it."""

import os
import subprocess
from xml.etree import ElementTree

import pytest

from pgaswatch.job_documents import Comparison, JobResult, SeriesName
from pgaswatch.measuring.gate.formats import as_junit, as_markdown, as_table
from pgaswatch.statistics.experiments.verdicts import summarize
from pgaswatch.system.git import git
from testbed.service import PGASWATCH

QUICK, SLOW = 0.01, 0.03


def test_a_detached_pull_request_is_compared_with_its_merge_base(napper):
    fork, _ = napper.add(SLOW, QUICK)
    git(napper.runtime.folder, "switch", "--quiet", "--detach", fork)
    napper.add(SLOW)

    status, progress = napper("compare", "main", "HEAD", PGASWATCH_URL="")

    assert status == 0, progress
    assert f"against {fork[:7]}" in napper.output
    assert napper("compare", "main", "HEAD", "--exact", "--format", "junit")[0] == 1
    [case] = ElementTree.fromstring(napper.output).findall("*/testcase[failure]")
    assert case.get("name") == "nap nap_time (1 rank)"


def test_an_improvement_is_named_and_passes(napper):
    assert napper("compare", *napper.add(SLOW, QUICK))[0] == 0

    assert napper.output.splitlines()[1].startswith("improvement  nap nap_time (1 rank)")


def test_a_head_that_does_not_build_fails_the_gate(napper):
    assert napper("compare", *napper.add(QUICK, ""), "--format", "junit")[0] == 1

    assert "does not build" in ElementTree.fromstring(napper.output).find(".//failure").get(
        "message"
    )


def test_nothing_to_compare_is_an_error(napper):
    broken, fine, newer = napper.add("", QUICK, QUICK)

    outcomes = [napper("compare", broken, fine)]
    napper.edit("bash nap.sh", "true")
    outcomes.append(napper("compare", fine, newer))

    assert [(status, "nothing to compare" in errors) for status, errors in outcomes] == [
        (3, True)
    ] * 2
    assert napper("compare", "v9", fine)[0] == 2


def test_without_a_config_the_stored_results_decide(napper):
    old, new, unmeasured = napper.add(QUICK, SLOW, SLOW)
    napper.edit("launches = 3", "launches = 5")
    assert napper("run", old, new)[0] == 0

    def gate(*revisions):
        command = [PGASWATCH, "compare", "--project", napper.project, *revisions]
        options = {"cwd": napper.runtime.folder, "env": os.environ | napper.variables}
        return subprocess.run(command, capture_output=True, text=True, **options)

    worse, better, unknown = gate("HEAD~2", "HEAD~"), gate(new, old[:7]), gate(old, unmeasured)

    assert (worse.returncode, better.returncode, unknown.returncode) == (1, 0, 3)
    assert "regression  nap nap_time" in worse.stdout
    assert "nothing to compare" in unknown.stderr
    assert gate(old, "v9").returncode == 2


def test_names_stay_text_in_every_format():
    series = SeriesName(benchmark="a|b <img src=x> [c](d)", metric="é")
    message = "\x1b[31merror\x1b[0m & more\nlog"
    broken = Comparison(series=series, unit="s", better="lower", verdict="broke", message=message)
    result = JobResult(verdict="broke", summary="*so*", head="a" * 40, comparisons=[broken])

    assert r"a\|b \<img src=x\> \[c\](d)" in as_markdown(result)
    assert as_markdown(result).startswith(r"\*so\*")
    assert (
        ElementTree.fromstring(as_junit(result)).find(".//testcase").get("name") == series.label()
    )
    assert "\x1b" not in as_table(result)


def test_a_verdict_names_tags(napper):
    for tag, commit in zip(["v1", "v2"], napper.add(0.02, 0.06), strict=True):
        git(napper.runtime.folder, "tag", tag, commit)

    assert napper("compare", "v1", "v2")[0] == 1
    assert "v2 against v1: " in napper.output


def test_a_comparison_can_be_limited_listed_in_full_and_shared(napper):
    ends = napper.add(QUICK, QUICK)

    status, progress = napper("compare", *ends, "--max-rounds", "6", "--all", "--upload")

    assert (status, napper.launches()) == (0, 12), progress
    _, row, *_, link = napper.output.splitlines()
    assert "nap nap_time (1 rank)" in row
    assert link.startswith(f"{napper.service.url}/projects/{napper.project}/jobs/")
    assert napper.job(link.rpartition("/")[2])["result"]["head"] == ends[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--family", "rma"], "does not offer 'rma'; it has nap"),
        (["--metric", "nap_rate"], "no series has the metric nap_rate"),
        (["--max-rounds", "3"], "needs at least 6"),
        (["--count-instructions"], "none of these families can be counted"),
    ],
)
def test_a_choice_that_cannot_be_met_says_why(napper, options, cause):
    status, progress = napper("compare", *napper.add(QUICK, QUICK), *options)

    assert (status, cause in progress) == (2, True), progress


def test_a_summary_has_the_largest_loss_and_gain_in_readable_units():
    def moved(metric, verdict, head):
        series = SeriesName(benchmark="rma", metric=metric)
        figures = {"base": 8e-8, "head": head, "slowdown": head / 8e-8 - 1}
        return Comparison(series=series, unit="s", better="lower", verdict=verdict, **figures)

    losses = [moved("put", "regression", 8.8e-8), moved("get", "regression", 1.2e-7)]
    gains = [moved("add", "improvement", 7.2e-8), moved("swap", "improvement", 6e-8)]

    table = as_table(summarize([*losses, *gains], "a" * 40, "b" * 40))

    assert "80 ns  120 ns" in table
    assert table.endswith(
        "rma get (1 rank) is 1.5× slower; likewise 1 more of 4 series. "
        "Largest gain: rma swap (1 rank), 1.3× faster."
    )
