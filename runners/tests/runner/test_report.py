"""`pgaswatch report`, with and without a server."""

import os
import subprocess

from pgaswatch.system.git import git
from testbed.service import PGASWATCH


def stored_report(site, *arguments):
    command = [PGASWATCH, "report", "--project", site.project, *arguments]
    environment = os.environ | site.variables
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def install(site, naps):
    for name, nap in naps.items():
        site.install(name, nap)
    site.list(*naps)


def test_launches_settle_what_one_stored_run_of_each_left_open(site):
    install(site, {"1.0": 0.002, "1.1": 0.0025})
    site.edit("launches = 3", "launches = 1")
    assert site("run")[0] == 0
    before = stored_report(site, "1.0", "1.1").stdout
    assert "1 could not be told from noise" in before
    assert "pgaswatch report 1.0 1.1 --config FILE --family nap" in before

    status, errors = site("report", "1.0", "1.1")

    assert status == 0, errors
    assert site.output.startswith("## Performance of 1.1 against 1.0\n")
    assert "1 got slower, 0 did not change. 1 were also launched in turns." in site.output
    assert "| nap | 1 rank | 1 of 1 | 25% slower | nap\\_time | no alert |" in site.output
    assert "could settle" not in site.output
    assert stored_report(site, "1.0", "1.1").stdout == site.output


def test_a_report_needs_no_stored_run_and_no_server(site):
    install(site, {"1.0": 0.004, "<b>2": 0.002})

    assert site("report", "1.0", "<b>2", "--format", "html", PGASWATCH_URL="")[0] == 0

    assert "<h1>Performance of &lt;b&gt;2 against 1.0</h1>" in site.output
    assert "<td>2× faster</td>" in site.output
    assert "<b>" not in site.output
    assert site.project not in [each["name"] for each in site.service.get("/projects")["items"]]

    assert site("report", "1.0", "<b>2")[0] == 0
    assert "| 2× faster | nap\\_time | no alert |" in site.output


def test_a_crash_between_the_two_is_reported_though_it_was_fixed(site):
    install(site, {"1": 0.001, "2": "broken", "3": 0.001})
    site.edit('"bash nap.sh"', "'! grep broken $PGASWATCH_PREFIX/seconds && bash nap.sh'")
    assert site("run")[0] == 0
    site.service.wait_until_analysed()

    report = stored_report(site, "1", "3").stdout

    assert "0 got slower" in report
    assert ", fixed: Release 2 made nap fail" in report
    assert "Alerts" not in stored_report(site, "3", "1").stdout


def test_a_branch_is_launched_beside_its_merge_base_and_a_release_as_it_is(napper):
    folder, [fork] = napper.runtime.folder, napper.add(0.004)
    git(folder, "switch", "--quiet", "--create", "topic")
    napper.add(0.008)
    git(folder, "switch", "--quiet", "main")
    napper.add(0.002)

    status, errors = napper("report", "main", "topic")
    assert status == 0, errors
    assert f"against {fork[:7]}" in napper.output
    assert "| 2× slower |" in napper.output

    git(folder, "tag", "v2", "main")
    git(folder, "tag", "v1.1", "topic")
    assert napper("report", "v1.1", "v2")[0] == 0
    assert "| 4× faster |" in napper.output


def test_bad_usage_is_named(site):
    install(site, {"1": 0.001, "2": 0.001})
    assert site("run", "1")[0] == 0

    for arguments, status, cause in [
        (["1", "2", "--family", "nap"], 2, "work without --config"),
        (["1", "9"], 2, "9"),
        (["1", "1"], 2, "are the same commit"),
        (["1", "2"], 3, "no machine has measured both 1 and 2"),
    ]:
        done = stored_report(site, *arguments)
        assert (done.returncode, done.stdout, cause in done.stderr) == (status, "", True)
