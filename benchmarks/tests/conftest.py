"""Builds the suite with CMake alone, with warnings as errors, and launches its programs."""

import functools
import subprocess
import tempfile
from pathlib import Path

import pytest

from pgaswatch.processes import run_logged
from pgaswatch.programs import require_compiler, require_program, search_path
from pgaswatch.suite import catalogue
from pgaswatch.suite.launchers import local_launcher
from pgaswatch.suite.output import parse_output
from pgaswatch.suite.runtimes import find_launcher, find_wrapper


class Suite:
    def __init__(self, folder):
        self.folder = folder
        self.smoke = functools.cache(self.results)

    def wrapper(self, runtime):
        wrapper = find_wrapper(runtime, search_path())
        if wrapper is None and runtime == "upcxx":
            pytest.skip("no upcxx on PATH")
        assert wrapper, f"no compiler wrapper for {runtime}; run `make install`"
        return wrapper

    def program(self, runtime, name, network=None):
        self.wrapper(runtime)
        tree = self.folder / (f"upcxx-{network}" if network else "build")
        env = {"UPCXX_NETWORK": network} if network else {}
        cmake = require_program("cmake")
        steps = [[cmake, "--build", tree, "-j2", "--target", name]]
        if not tree.exists():
            steps.insert(
                0, [cmake, "-S", catalogue.suite_folder(), "-B", tree, "-DPGASWATCH_WERROR=ON"]
            )
        program = tree / "bin" / name
        for step in [] if program.exists() else steps:
            outcome = run_logged(step, log=self.folder / "build.log", timeout=900, env=env)
            assert outcome.succeeded, outcome.describe("cmake")
        return program

    def launch(self, runtime, ranks, *command, env=None):
        launcher = find_launcher(runtime, self.wrapper(runtime))
        start = local_launcher(runtime, launcher, ranks, "nightly", env or {})
        logs = Path(tempfile.mkdtemp(dir=self.folder))
        outcome = run_logged(
            [*start.command, *command],
            log=logs / "log",
            stdout=logs / "out",
            timeout=300,
            env=start.env,
        )
        return outcome, parse_output((logs / "out").read_text())

    def results(self, family, runtime, ranks, *arguments, env=None, network=None):
        results = []
        for name in catalogue.programs(family, runtime):
            program = self.program(runtime, name, network)
            outcome, output = self.launch(runtime, ranks, program, "--events", *arguments, env=env)
            assert outcome.succeeded, outcome.describe(name)
            assert not output.faults
            results += output.results
        assert sorted({r.variant for r in results}) == catalogue.variants(family, runtime)
        assert [r.message for r in results if r.status not in ("ok", "unsupported")] == []
        return results


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    return Suite(tmp_path_factory.mktemp("suite"))


@pytest.fixture(params=["upcxx", "shmem", "mpi"])
def runtime(request):
    return request.param


@pytest.fixture
def udp(suite):
    """The options that turn UPC++'s shared-memory shortcuts off."""
    if not any(suite.wrapper("upcxx").resolve().parents[1].glob("upcxx.opt.*seq.udp")):
        pytest.skip("this UPC++ has no UDP conduit")
    return {"env": {"GASNET_SUPERNODE_MAXSIZE": "1"}, "network": "udp"}


@pytest.fixture(params=["upcxx", "shmem"])
def off_node(request):
    """A runtime, and the options that turn its shared-memory shortcuts off."""
    if request.param == "shmem":
        return "shmem", {"env": {"UCX_TLS": "tcp,self"}}
    return "upcxx", request.getfixturevalue("udp")


@pytest.fixture(scope="session")
def preload_library(suite, tmp_path_factory):
    """Builds one of this folder's libraries, against a runtime if one is named."""

    @functools.cache
    def build(name, runtime=None):
        library = tmp_path_factory.mktemp("preload") / f"lib{name}.so"
        script = catalogue.suite_folder() / "cmake/use-wrapper.sh"
        wrapper = ["sh", script, suite.wrapper(runtime)] if runtime else []
        arguments = ["-std=c++17", "-shared", "-fPIC", Path(__file__).with_name(f"{name}.cpp")]
        subprocess.run([*wrapper, require_compiler(), *arguments, "-o", library], check=True)
        return library

    return build


@pytest.fixture(scope="session")
def preloaded(suite, preload_library):
    """Launches a program on 2 ranks, with one of this folder's libraries preloaded."""

    def launch(library, name, *arguments, env=None, runtime="shmem"):
        preload = f"LD_PRELOAD={preload_library(library, runtime)}"
        command = ["env", preload, suite.program(runtime, name), *arguments]
        return suite.launch(runtime, 2, *command, env=env)

    return launch


@pytest.fixture(scope="session")
def corrupted(preloaded):
    """Launches over a runtime that delivers wrong bytes."""

    def launch(name, *arguments):
        outcome, output = preloaded("corrupt", name, *arguments)
        assert outcome.exit_status == 3
        assert all(not r.samples for r in output.results if r.status == "wrong")
        return output.results

    return launch
