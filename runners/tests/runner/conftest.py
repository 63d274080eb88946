"""Runners as their users start them, on real runtimes' repositories, a real server and Slurm."""

import os
import subprocess
import time
from uuid import uuid4

import psutil
import pytest

from pgaswatch.documents.runs import label_hash
from pgaswatch.system.git import git
from testbed.sample_history import SampleRuntime, commit_files, generate
from testbed.service import PGASWATCH
from testbed.slurm import NoSlurmError, running_slurm

CONFIG = """
project = "{project}"
machine = "test; $(machine)"
work_dir = "work"

[runtime]
kind = "shmem"
repository = "runtime"
build = ['env >> ../../../builds.log', 'make install PREFIX="$PGASWATCH_PREFIX"']
incremental = true

[suite]
families = ["gups"]
size = "smoke"
ranks = [2]
launches = 1
launch_timeout = 10
controls = false
"""
NAPPER_CONFIG = """
project = "{project}"
machine = "test; $(machine)"
work_dir = "work"

[runtime]
kind = "shmem"
repository = "runtime"
build = ['test -s seconds', 'cp seconds "$PGASWATCH_PREFIX"']

[suite]
families = []
ranks = [1]
launches = 3
controls = false
commands = [{{ name = "nap", run = "bash nap.sh" }}]

[scheduler]
kind = "local"
poll_seconds = 0.2

[agent]
pause_seconds = 0.2
"""
NAP = r"""
exec 3<> <(:)
seconds=${NAP:-$(<"$PGASWATCH_PREFIX/seconds")}
read -r -t "$seconds" -u 3
LC_ALL=C printf -v meant %.0f "${seconds}e6"
spent=$((meant + RANDOM % (meant / 200 + 1)))
echo '{"metric": "nap_time", "unit": "us", "better": "lower", "samples": ['$spent']}'
echo "$spent" >> launches
if [ "$(wc -l < launches)" = "${STALL_AT:-}" ]; then
  until [ -e go-on ]; do sleep 0.05; done
fi
"""


class Runner:
    def __init__(self, folder, service, runtime, config):
        self.folder, self.service, self.runtime = folder, service, runtime
        self.project = f"runtime-{uuid4().hex[:8]}"
        self.variables, self.started = dict(service.environment), []
        self.config = folder / "runner.toml"
        self.config.write_text(config.format(project=self.project))

    def edit(self, old, new):
        self.config.write_text(self.config.read_text().replace(old, new))

    def commit(self, put_source):
        return commit_files(self.runtime.folder, "Rework puts", {"src/put.cpp": put_source})

    def start(self, command, *arguments, **variables):
        process = subprocess.Popen(
            [PGASWATCH, command, "--config", self.config, *arguments],
            env={**os.environ, **self.variables, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.started.append(process)
        return process

    def stop_all(self):
        for process in self.started:
            with process:
                process.terminate()

    def use(self, slurm):
        self.config.write_text(self.config.read_text().replace('"local"', '"slurm"'))
        self.variables |= slurm.environment

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return found

    def __call__(self, command, *arguments, **variables):
        process = self.start(command, *arguments, **variables)
        self.output, errors = process.communicate(timeout=240)
        return process.returncode, errors

    def items(self, route):
        return self.service.get(f"/projects/{self.project}/{route}")["items"]

    def job(self, number):
        return self.service.get(f"/jobs/{number}")

    def spooled(self):
        return sorted(self.folder.glob("work/*/spool/*.json"))

    def ranks_alive(self):
        processes = (process.info for process in psutil.process_iter(["exe", "status"]))
        programs = (
            process["exe"] or ""
            for process in processes
            if process["status"] != psutil.STATUS_ZOMBIE
        )
        return [program for program in programs if program.startswith(str(self.folder))]


class Napper(Runner):
    """Its runtime is one number, and its benchmark sleeps for that many seconds.

    It reports that number with a little noise, so that tests beside it cannot change a verdict.
    """

    def __init__(self, folder, service):
        runtime = SampleRuntime(folder / "runtime", [], "")
        super().__init__(folder, service, runtime, NAPPER_CONFIG)
        (folder / "nap.sh").write_text(NAP)
        runtime.folder.mkdir()
        git(runtime.folder, "init", "--quiet", "--initial-branch=main")

    def add(self, *naps):
        """A commit for each. One whose nap is empty does not build."""
        subjects = ((f"Nap for {nap} s, {uuid4().hex[:4]}", {"seconds": str(nap)}) for nap in naps)
        return [commit_files(self.runtime.folder, *commit) for commit in subjects]

    def launches(self):
        file = self.folder / "launches"
        return len(file.read_text().split()) if file.exists() else 0

    def stored(self):
        """How many launches the server holds of each commit."""
        histories = (
            self.service.get(f"/series/{series['id']}/history") for series in self.items("series")
        )
        return {point["commit"]: point["launches"] for each in histories for point in each["items"]}

    def post(self, api, kind, **fields):
        api.post("/projects", json={"name": self.project})
        request = {"kind": kind, "project": self.project, "machine": "test; $(machine)", **fields}
        return api.post("/jobs", json=request).raise_for_status().json()["id"]


class Site(Napper):
    """The same runtime, as installed releases."""

    def __init__(self, folder, service):
        super().__init__(folder, service)
        self.edit('repository = "runtime"\n', "")
        self.edit("build = ['test -s seconds', 'cp seconds \"$PGASWATCH_PREFIX\"']", "")
        self.without_releases = self.config.read_text()

    def install(self, name, nap):
        prefix = self.folder / "sw" / name
        (prefix / "bin").mkdir(parents=True)
        (prefix / "seconds").write_text(str(nap))
        (prefix / "bin/oshcxx").write_text("#!/bin/sh\n")
        (prefix / "bin/oshcxx").chmod(0o755)
        return prefix

    def list(self, *names, place='prefix = "sw/{name}"'):
        tables = (
            f'[[runtime.releases]]\nname = "{name}"\n{place.format(name=name)}\n' for name in names
        )
        self.config.write_text(self.without_releases + "".join(tables))

    def stored_releases(self, *names):
        stored = self.stored()
        return [stored.get(label_hash(name), 0) for name in names]


@pytest.fixture
def site(tmp_path, service):
    site = Site(tmp_path, service)
    yield site
    site.stop_all()


@pytest.fixture
def modules(tmp_path):
    """Writes a module nap/NAME that a runner can load."""
    if subprocess.run(["bash", "--login", "-c", "type module"], capture_output=True).returncode:
        pytest.skip("no `module` command")
    folder = tmp_path / "modulefiles"
    (folder / "nap").mkdir(parents=True)

    def write(runner, name, lines):
        runner.variables["MODULEPATH"] = str(folder)
        (folder / "nap" / name).write_text(f"#%Module\nconflict nap\n{lines}\n")

    return write


@pytest.fixture
def runner(tmp_path, service):
    runner = Runner(tmp_path, service, generate(tmp_path / "runtime"), CONFIG)
    yield runner
    runner.stop_all()


@pytest.fixture
def napper(tmp_path, service):
    napper = Napper(tmp_path, service)
    yield napper
    napper.stop_all()


@pytest.fixture(scope="session")
def slurm_daemons():
    try:
        with running_slurm() as slurm:
            yield slurm
    except NoSlurmError as error:
        pytest.skip(str(error))


@pytest.fixture
def slurm(slurm_daemons):
    yield slurm_daemons
    slurm_daemons.empty_queue()
