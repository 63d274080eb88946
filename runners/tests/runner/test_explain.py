"""Counts, profiles and reproducers of the sample runtime."""

import json
import os
import re
import subprocess
import tarfile

import pytest

from pgaswatch.batch.profiles.recording import choose_profiler
from pgaswatch.batch.suite.loopback import confinement
from pgaswatch.system.git import git
from testbed.sample_mistakes import extra_instructions
from testbed.service import PGASWATCH

PUT = ["--metric", "put_latency"]


@pytest.fixture
def sample(runner):
    runner.edit('families = ["gups"]', 'families = ["rma"]')
    runner.edit("ranks = [2]", "ranks = [1]")
    runner.edit("launch_timeout = 10", "launch_timeout = 90")
    runner.edit("[suite]", '[environment]\nUCX_TLS = "posix,sysv,self"\n[suite]')
    return runner


@pytest.mark.alone
def test_perf_names_the_mistake_and_the_reproducer_shows_it(sample, tmp_path):
    if choose_profiler(tmp_path, {}, counts=False) != "perf":
        pytest.skip("perf cannot record here")
    sample.edit("[environment]", '[environment]\nSITE_LICENCE = "of-the-site"')
    sample.edit("'env >> ../../../builds.log'", "': of-the-site https://me:hunter22@example.org'")
    mistake, output = sample.runtime.mistake, tmp_path / "output"

    status, progress = sample(
        "explain", f"{mistake}~", mistake, *PUT, "--json", "--upload", "--output", output
    )

    assert status == 0, progress
    first = json.loads(sample.output.splitlines()[0])
    assert (first["function"], first["touched"], first["file"]) == (
        "read_back",
        True,
        "src/put.cpp",
    )
    assert first["head"] > first["base"] == 0
    job = sample.job(re.search(r"/jobs/(\d+)", progress)[1])
    explanation = job["result"]["explanation"]
    assert explanation["instructions"]["verdict"] == "regression"
    assert [file["path"] for file in explanation["changed_files"]] == ["src/put.cpp"]
    assert ";read_back;pshmem_getmem" in (output / "head.folded").read_text()
    assert sample.items("series") == []

    empty = tmp_path / "an empty folder"
    with tarfile.open(output / "reproducer.tar.gz") as archive:
        archive.extractall(empty, filter="data")
    files = [file for file in empty.rglob("*") if file.is_file()]
    text = "".join(file.read_text() for file in files)
    for secret in ("of-the-site", "hunter22", sample.service.token):
        assert secret not in text
    assert [family.name for family in empty.glob("*/benchmarks/families/*")] == ["rma"]
    path = [folder for folder in os.get_exec_path() if folder != str(PGASWATCH.parent)]
    printed = subprocess.check_output(
        [*confinement(), empty / "reproducer/reproduce.sh"],
        env={**os.environ, "PATH": os.pathsep.join(path), "ROUNDS": "3"},
        text=True,
    )
    assert float(re.search(r"The head costs ([\d.]+) times", printed)[1]) > 1


def test_counts_show_two_percent_and_valgrind_says_where(sample, api):
    api.post("/projects", json={"name": sample.project})
    # On a machine with AVX-512, this makes code that Valgrind cannot run.
    sample.edit("[environment]", '[environment]\nCXXFLAGS = "-march=native"')
    sample.edit("[suite]", '[scheduler]\nkind = "slurm"\n[suite]')
    git(sample.runtime.folder, "switch", "--quiet", "--detach", f"{sample.runtime.mistake}~")
    head = sample.commit(extra_instructions(9).source())

    status, progress = sample(
        "explain", f"{head}~", head, "--count-instructions", *PUT, "--json", "--upload"
    )

    assert status == 0, progress
    first = json.loads(sample.output.splitlines()[0])
    assert (first["function"], first["touched"]) == ("check_arguments", True)
    assert first["head"] - first["base"] == pytest.approx(9, abs=0.1)
    comparisons = sample.job(re.search(r"/jobs/(\d+)", progress)[1])["result"]["comparisons"]
    verdicts = {
        comparison["series"]["params"]["from"]: comparison["verdict"]
        for comparison in comparisons
        if comparison["series"]["params"]["bytes"] == 8
    }
    assert verdicts == {"memory": "regression", "value": "unchanged"}


def test_the_history_gets_counts_beside_times(sample):
    sample.edit('families = ["rma"]', 'families = ["overhead"]\nmeasure = ["time", "instructions"]')

    status, progress = sample("run", PGASWATCH_COUNTER="valgrind")

    assert status == 0, progress
    kinds = {
        (series["metric"], series["unit"], series["params"].get("counter"))
        for series in sample.items("series")
    }
    assert kinds == {("call_time", "s", None), ("call_instructions", "instructions", "valgrind")}
