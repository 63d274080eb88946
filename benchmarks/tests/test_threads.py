import os
import shutil
import subprocess

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.build import build_suite
from pgaswatch.batch.suite.launch import launch


def assert_verified(results, runtime):
    if lacking := [r for r in results if r.metric == "launch"]:
        pytest.skip(lacking[0].message)
    assert [(r.variant, r.params["threads"]) for r in results] == [
        (f"{runtime}/single", 1),
        (f"{runtime}/multiple", 1),
        (f"{runtime}/multiple", 2),
    ]
    for result in results:
        messages = 64 * result.params["threads"]
        assert (result.unit, result.better) == ("messages/s", "higher")
        assert result.counts == {"messages": messages, "bytes": 8 * messages}
        assert result.check == {"checked_words": messages, "wrong_words": 0}


@pytest.mark.parametrize("ranks", [1, 3])
def test_every_threads_puts_arrive(suite, any_runtime, ranks):
    assert_verified(suite.smoke("threads", any_runtime, ranks), any_runtime)


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert_verified(suite.results("threads", runtime, 2, "--samples", "1", **options), runtime)


def test_more_threads_than_cores_is_marked(suite):
    core = str(min(os.sched_getaffinity(0)))
    program = suite.program("mpi", "threads-mpi-multiple")
    _, output = suite.launch("mpi", 1, "taskset", "-c", core, program, "--samples", "1")
    assert [result.oversubscribed for result in output.results] == [False, True]


@pytest.mark.parametrize("runtime", ["upcxx", "gasnet"])
def test_only_the_multiple_program_holds_the_thread_safe_library(suite, runtime):
    assert_verified(suite.smoke("threads", runtime, 1), runtime)
    single, multiple = (
        suite.program(runtime, name).read_bytes() for name in catalogue.programs("threads", runtime)
    )
    assert b"$GASNetThreadModel: GASNET_SEQ $" in single
    assert b"$GASNetThreadModel: GASNET_PAR $" in multiple


def test_an_installation_without_that_library_is_unsupported(suite, tmp_path):
    meta = suite.wrapper("upcxx").with_name("upcxx-meta")
    gasnet = subprocess.check_output([meta, "GASNET_INSTALL"], text=True).strip()
    # Only what finds the files is copied, so the library that is linked is still the original.
    shutil.copytree(gasnet, tmp_path / "gasnet", ignore=shutil.ignore_patterns("*-par.pc", "*.a"))
    env = {"PATH": f"{tmp_path}/gasnet/bin:{os.environ['PATH']}"}
    places = {"build_dir": tmp_path / "build", "output_dir": tmp_path / "programs"}
    build = build_suite("gasnet", ["threads"], prefix=None, env=env, timeout=300, **places)
    [single], [multiple] = (
        launch(program, ranks=2, size="smoke", env={}, timeout=60, log_dir=tmp_path / "logs")
        for program in build.programs
    )
    assert (single.status, multiple.status) == ("ok", "unsupported")
    assert multiple.message == "this GASNet was built without the thread mode par"
