"""Builds the suite with CMake alone, with warnings as errors, and launches its programs."""

import functools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.launchers import local_launcher
from pgaswatch.batch.suite.output import parse_output
from pgaswatch.system.processes import run_logged
from pgaswatch.system.programs import require_compiler, require_program, search_path
from pgaswatch.system.runtimes.registry import RUNTIMES, find_launcher, find_wrapper


class Suite:
    def __init__(self, folder):
        self.folder = folder
        self.smoke = functools.cache(self.results)

    def wrapper(self, runtime):
        wrapper = find_wrapper(runtime, search_path())
        if wrapper is None and runtime in ("upcxx", "gasnet"):
            pytest.skip(f"no {runtime} on PATH")
        assert wrapper, f"no compiler wrapper for {runtime}; run `make install`"
        return wrapper

    def cmake(self, *arguments, env=None):
        command = [require_program("cmake"), *arguments]
        outcome = run_logged(command, log=self.folder / "build.log", timeout=900, env=env or {})
        assert outcome.succeeded, outcome.describe("cmake")

    def configure(self, tree, *options, env=None):
        source = catalogue.suite_folder()
        self.cmake("-S", source, "-B", tree, "-DPGASWATCH_WERROR=ON", *options, env=env)

    def program(self, runtime, name, network=None):
        self.wrapper(runtime)
        tree = self.folder / (f"upcxx-{network}" if network else "build")
        env = {"UPCXX_NETWORK": network, "GASNET_CONDUIT": network} if network else {}
        if not tree.exists():
            self.configure(tree, env=env)
        program = tree / "bin" / name
        if not program.exists():
            self.cmake("--build", tree, "-j2", "--target", name, env=env)
        return program

    @functools.cached_property
    def has_eager_completion(self):
        suite = catalogue.suite_folder()
        command = [self.wrapper("upcxx"), "-O", "-E", f"-I{suite}", suite / "runtimes/upcxx.cpp"]
        return "as_defer_future" in subprocess.check_output(command, text=True)

    def assert_upcxx_skipped_nothing_that_it_has(self, results, network):
        for result in results:
            if result.status == "unsupported" and "eager completion" in result.message:
                assert not self.has_eager_completion
            elif result.metric == "launch":
                assert (result.variant, network) == ("upcxx/raw", "udp"), result.message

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
        if runtime == "upcxx":
            self.assert_upcxx_skipped_nothing_that_it_has(results, network)
        return results


class MpichSuite(Suite):
    """The MPI programs on MPICH, built in another suite's tree to reuse its objects."""

    def __init__(self, other):
        super().__init__(other.folder)
        tree, aside = self.folder / "build", Path(tempfile.mkdtemp(dir=self.folder))
        self.programs = aside / "mpich"
        names = [
            name for family in catalogue.families() for name in catalogue.programs(family, "mpi")
        ]
        other.program("mpi", names[0])
        for part in ("runtimes", "bin"):
            (tree / part).rename(aside / part)
        try:
            self.configure(tree, f"-DPGASWATCH_mpi_WRAPPER={self.wrapper('mpi')}")
            self.cmake("--build", tree, "-j2", "--target", *names)
            (tree / "bin").rename(self.programs)
        finally:
            for part in ("runtimes", "bin"):
                shutil.rmtree(tree / part, ignore_errors=True)
                (aside / part).rename(tree / part)
            self.configure(tree, f"-DPGASWATCH_mpi_WRAPPER={other.wrapper('mpi')}")

    def wrapper(self, runtime):
        wrapper = find_wrapper(runtime, str(Path(sys.prefix) / "mpich" / "bin"))
        assert wrapper, "MPICH is not installed; `make test` installs it"
        return wrapper

    def program(self, runtime, name, network=None):
        return self.programs / name


@pytest.fixture(scope="session")
def mpich(suite):
    return MpichSuite(suite)


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    return Suite(tmp_path_factory.mktemp("suite"))


@pytest.fixture(params=["upcxx", "shmem", "mpi"])
def runtime(request):
    return request.param


@pytest.fixture(params=RUNTIMES)
def any_runtime(request):
    """For the families that GASNet has too."""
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


@pytest.fixture
def spoilt_datagrams(suite, udp, preload_library):
    """Launches a family on the UDP conduit, with one bit of each of these words flipped."""

    def launch(family, runtime, words, *arguments):
        env = udp["env"] | {
            "LD_PRELOAD": str(preload_library("corrupt_datagram")),
            "SPOILT_WORDS": " ".join(str(word % 2**64) for word in words),
        }
        results = []
        for name in catalogue.programs(family, runtime):
            program = suite.program(runtime, name, udp["network"])
            results += suite.launch(runtime, 2, program, *arguments, env=env)[1].results
        return results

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
