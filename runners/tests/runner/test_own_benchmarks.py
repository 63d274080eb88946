"""The manual's family in C++, and runtimes of the kind "custom"."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pgaswatch.batch.suite.loopback import confinement
from pgaswatch.documents.runs import label_hash
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.measuring.scheduling.launches import launches_of
from pgaswatch.system.locations import shipped_root
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.open_mpi import AS_ROOT, LOOPBACK, ONE_NODE
from pgaswatch.system.runtimes.registry import find_wrapper
from testbed.service import PGASWATCH


@pytest.fixture
def examples(tmp_path):
    """Every file that the page shows."""
    page = (shipped_root() / "docs/own-benchmarks.md").read_text()
    for name, text in re.findall(r"(?ms)^`([\w/.]+)`[^\n]*:\n\n```\w+\n(.*?)^```", page):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def measure(config, prefix, **variables):
    """The results of one launch of the release in that prefix."""
    text = re.sub(r'prefix = ".*"', f'prefix = "{prefix}"', config.read_text())
    text = text.replace("[suite]\n", "[suite]\nlaunches = 1\ncontrols = false\n")
    (trial := config.with_name("trial.toml")).write_text(f'work_dir = "work"\n{text}')
    command = [*confinement(), PGASWATCH, "run", "--config", trial, "--no-upload"]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    runs = list(config.parent.glob("work/*/spool/*.json"))
    assert len(runs) == 1, done.stderr
    results = json.loads(runs[0].read_text())["results"]
    shutil.rmtree(runs[0].parent)
    shutil.rmtree(runs[0].parent.with_name("batches"))
    return results


@pytest.mark.slow
def test_the_manuals_family_is_timed_and_notices_a_missing_word(examples):
    config, prefix = examples / "ring.toml", find_wrapper("shmem", search_path()).parent.parent

    results = measure(config, prefix)

    assert [(each["variant"], each["params"], each.get("status", "ok")) for each in results] == [
        ("shmem/put", {"bytes": 8}, "ok"),
        ("shmem/put", {"bytes": 4096}, "ok"),
    ]
    edit(examples / "ring/shmem/put.cpp", "outbox, words *", "outbox, (words - 1) *")
    assert {each["status"] for each in measure(config, prefix)} == {"wrong"}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("caf"), reason="needs OpenCoarrays' caf on PATH")
def test_the_manuals_coarray_program_is_timed_and_notices_a_missing_put(examples):
    config, prefix = examples / "coarray.toml", Path(shutil.which("caf")).resolve().parent.parent
    variables = {**AS_ROOT, **LOOPBACK, **ONE_NODE}

    [result] = measure(config, prefix, **variables)

    assert (result["benchmark"], result["metric"], result["ranks"]) == ("coarray", "put_latency", 2)
    assert len(result["samples"]) == 7
    assert min(result["samples"]) > 0
    edit(examples / "coarray.f90", "put = 1, puts", "put = 1, puts - 1")
    failure = measure(config, prefix, **variables)[-1]
    assert failure["status"] == "failed"
    assert "the last put is missing" in failure["message"]


def make_custom(runner):
    runner.edit('"shmem"', '"custom"')
    runner.edit("families = []\n", "")
    runner.edit("controls = false\n", "")


def test_a_custom_runtimes_slower_release_is_named_in_an_alert(site):
    for name, nap in {"1.0": 0.002, "1.1": 0.02}.items():
        shutil.rmtree(site.install(name, nap) / "bin")
    site.list("1.0", "1.1")
    make_custom(site)
    site.edit("launches = 3", "launches = 8")

    status, errors = site("run")

    assert (status, site.output) == (0, "1.0  8 ok\n1.1  8 ok\n"), errors
    site.service.wait_until_analysed()
    [alert] = site.items("alerts")
    assert (alert["kind"], alert["bad_commit"]) == ("regression", label_hash("1.1"))


def test_a_custom_runtimes_commits_pass_the_doctor_and_fail_the_gate(napper):
    base, head = napper.add(0.002, 0.02)
    make_custom(napper)

    assert napper("doctor")[0] == 0, napper.output
    assert napper("compare", base, head)[0] == 1


def test_a_custom_release_is_found_by_its_module(site, modules):
    modules(site, "1", f"prepend-path PATH {site.install('1', 0.001)}/bin")
    modules(site, "2", "setenv NAP 2")
    site.list("1", "2", "3", place='modules = ["nap/{name}"]')
    site.edit('modules = ["nap/3"]', 'prefix = "absent"')
    make_custom(site)

    status, errors = site("run")

    assert (status, site.stored_releases("1", "2", "3")) == (3, [3, 0, 0])
    assert "loading nap/2 adds no folder to PATH" in errors
    assert "absent is not a folder" in errors


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ranks = [2]", 'families = ["rma"]', "suite.families: leave it out"),
        ("ranks = [2]", 'folders = ["ring"]', "suite.folders: leave it out"),
        ("ranks = [2]", 'launcher = ["srun", "{ranks}"]', "suite.launcher: leave it out"),
        ("ranks = [2]", 'measure = ["instructions"]', "suite.measure: instructions cannot"),
        (r"(?s)\[\[suite.commands.*", "", "suite.commands: give at least 1"),
    ],
)
def test_what_needs_the_suite_is_refused_for_a_custom_runtime(examples, old, new, cause):
    config = examples / "coarray.toml"
    pattern = old if old.startswith("(?s)") else re.escape(old)
    config.write_text(re.sub(pattern, new, config.read_text()))

    with pytest.raises(InputError, match=cause):
        load_config(config)


def test_a_custom_runtime_can_span_nodes(examples):
    edit(examples / "coarray.toml", "ranks = [2]", "nodes = [2]\nranks_per_node = 4")

    [launch] = launches_of(load_config(examples / "coarray.toml"))

    assert (launch.benchmark, launch.ranks, launch.nodes) == ("coarray", 8, 2)


def test_init_writes_a_custom_runtimes_releases(tmp_path):
    (tmp_path / "chapel/2.4/bin").mkdir(parents=True)
    command = [PGASWATCH, "init", "--kind", "custom", "chapel/2.4"]

    subprocess.run(command, cwd=tmp_path, check=True)

    config = load_config(tmp_path / "pgaswatch.toml")
    assert (config.project, config.runtime.releases[0].name) == ("chapel", "2.4")
    assert [launch.benchmark for launch in launches_of(config)][:1] == ["benchmark"]
