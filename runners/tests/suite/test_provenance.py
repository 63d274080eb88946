from pathlib import Path

import pytest

from pgaswatch.batch.suite.launch import launch
from pgaswatch.batch.suite.provenance import Prefix, linked_libraries


@pytest.fixture(scope="module")
def programs(build, install):
    return {name: build("rma", prefix=install(name)).programs[0] for name in ("old", "new")}


def run(program, log_dir, **env):
    return launch(program, ranks=1, size="smoke", env=env, timeout=60, log_dir=log_dir)


@pytest.mark.parametrize("name", ["old", "new"])
def test_each_build_runs_on_its_own_prefix(programs, name, tmp_path):
    program = programs[name]
    assert program.runtime_libraries == [program.prefix.folder / "lib/libthin.so"]
    assert "ok" in {result.status for result in run(program, tmp_path)}
    [log] = tmp_path.glob("*.log")
    assert f"library {name}" in log.read_text()


@pytest.mark.parametrize(
    ("variable", "relative"), [("LD_LIBRARY_PATH", "lib"), ("LD_PRELOAD", "lib/libthin.so")]
)
def test_loading_another_copy_gives_no_timing(programs, variable, relative, tmp_path):
    other = programs["old"].prefix.folder
    [result] = run(programs["new"], tmp_path, **{variable: str(other / relative)})
    assert (result.status, result.samples) == ("failed", [])
    assert f"loaded {other}/lib/libthin.so in place of" in result.message


def test_linking_another_copy_fails_the_build(programs, build, install):
    other = programs["old"].prefix.folder
    [program] = build("rma", prefix=install("misled", links=other)).programs
    assert f"took {other}/lib/libthin.so in place of" in program.failure


def test_linking_nothing_of_the_prefix_fails_the_build(programs, build, install):
    prefix = install("hollow", links=programs["old"].prefix.folder)
    (prefix / "lib/libthin.so").unlink()
    [program] = build("rma", prefix=prefix).programs
    assert f"took no library from under {prefix}" in program.failure


def test_a_shared_runtime_must_be_loaded_and_a_static_one_need_not(tmp_path):
    shared, static = tmp_path / "libone.so.1", tmp_path / "libtwo.a"
    shared.touch()
    static.touch()
    prefix = Prefix.scan(tmp_path)
    assert "loaded no library" in prefix.load_violation([shared], [Path("/opt/librenamed.so")])
    assert prefix.load_violation([static], []) is None


def test_trace_formats_of_old_and_new_linkers():
    trace = (
        "main.o\n/a/libnew.so\n-lold (/b/libold.so)\n(/c/libgnu.a)x.o\n/d/liblld.a(y.o)\n/libc.so.6"
    )
    names = [path.name for path in linked_libraries(trace)]
    assert names == ["libnew.so", "libold.so", "libgnu.a", "liblld.a"]
