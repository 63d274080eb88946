"""Fingerprints of a small runtime and its program, built for real in each way that sites link."""

import random
import subprocess

import pytest

from pgaswatch.batch.machine_code.identity import fingerprints_of
from pgaswatch.batch.machine_code.installation import Installation
from pgaswatch.batch.machine_code.stamps import without_stamps
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.linking import Link
from pgaswatch.batch.suite.provenance import Prefix
from pgaswatch.system.programs import require_compiler

LIBRARY = """
#include <cstdio>
/* unused */
const char* version() { return "tiny 1.9.0-7-g3f78685, built on Mar  1 2026 09:30:00"; }
static const int limits[] = {8, 64, 512, 4096};
char first = 1;
long second = 2;
[[gnu::noinline]] static int route(int kind) {
  switch (kind) {
    case 0: return std::puts("self");
    case 1: return std::putchar('n');
    case 2: return std::printf("%d", kind);
    case 3: return std::fflush(stdout);
    case 4: return std::getchar();
  }
  return 0;
}
int put(int bytes, double weight) {
  second += first;
  return bytes > limits[bytes & 3] ? route(bytes) : weight * 0.75 > 1024;
}
"""
PROGRAM = """
#include <cstdio>
int put(int, double);
const char* version();
int main(int count, char**) { return std::puts(version()) + put(count, count); }
"""
LAUNCHER = '#!/bin/sh\nexec {prefix}/libexec/start --bind-to core "$@"\n'
LINKS = {"static": ["-pie"], "fixed": ["-no-pie", "-fno-pie"], "shared": []}


@pytest.fixture(params=LINKS)
def build(request, tmp_path_factory):
    def build(old="", new=""):
        prefix = tmp_path_factory.mktemp("p" * (1 + len(new) % 20))
        for name, text in (("a.cpp", LIBRARY), ("main.cpp", PROGRAM)):
            (prefix.with_name(prefix.name + name)).write_text(text.replace(old, new))
        (prefix / "run").write_text(LAUNCHER.replace(old, new).format(prefix=prefix))
        library, program = f"{prefix}a.cpp", prefix.with_name(f"{prefix.name}.program")
        compiler = [require_compiler(), "-O2", *LINKS[request.param]]
        if request.param == "shared":
            subprocess.run(
                [*compiler, "-shared", "-fPIC", library, "-o", prefix / "liba.so"], check=True
            )
            library = prefix / "liba.so"
        subprocess.run([*compiler, f"{prefix}main.cpp", library, "-o", program], check=True)
        return Program(
            family="rma",
            runtime="shmem",
            variants=[],
            path=program,
            prefix=Prefix.scan(prefix),
            runtime_libraries=[library if request.param == "shared" else prefix / "liba.a"],
            link=Link(command=[], sections=prefix),
        )

    return build


@pytest.fixture
def load(build):
    def load(*edit):
        program = build(*edit)
        return Installation.read(program.prefix.folder, "f" * 40, {}).load(program.path)

    return load


def test_versions_dates_and_paths_are_left_out(load):
    old = load()
    new = load(
        "1.9.0-7-g3f78685, built on Mar  1 2026 09:30:00",
        "1.10.0rc1-112-g89e6c98d9-dirty, built on Dec 24 2027 23:44:31",
    )

    assert (old.whole, old.reachable) == (new.whole, new.reachable)


def test_unused_code_changes_the_program_but_not_what_it_can_run(load):
    old, chance = load(), random.Random(1)
    for _ in range(2):
        lines = "".join(f'std::printf("line {n}", x * {n}.5);' for n in range(chance.randrange(40)))
        new = load("/* unused */", f'void unused(int x) {{ std::perror("x"); {lines} }}')

        assert old.whole != new.whole
        assert old.graph.reachable() == new.graph.reachable()
        assert old.reachable == new.reachable


def test_unused_code_needs_launches_only_in_a_library_that_cannot_be_shuffled(build):
    programs = build(), build("/* unused */", 'void unused() { std::perror("x"); }')
    old, new = (fingerprints_of([each], "f" * 40, {}, {})["rma"] for each in programs)

    assert (old.whole == new.whole) == (programs[0].runtime_libraries[0].suffix == ".a")


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("> 1024", "> 2048", "put"),
        ("second += first;", 'second += first; asm volatile("nop");', "put"),
        ("0.75", "0.85", "put"),
        ("512, 4096", "512, 8192", "limits"),
        ('"self"', '"same"', "route"),
        (
            "case 3: return std::fflush(stdout);\n    case 4",
            "case 4: return std::fflush(stdout);\n    case 3",
            "route",
        ),
        ("long second", "alignas(64) long second", "second"),
        ("--bind-to core", "--bind-to none", None),
    ],
)
def test_a_changed_threshold_table_alignment_or_launcher_is_seen(load, old, new, changed):
    before, after = load(), load(old, new)

    assert before.whole != after.whole
    assert before.reachable != after.reachable
    was, now = before.graph.reachable(), after.graph.reachable()
    differing = " ".join(name for name in now if was.get(name) != now[name])
    assert changed in differing if changed else not differing


@pytest.mark.parametrize(
    "text", [b"0.5", b"4096", b"127.0.0.1", b"10000000", b"deadbeef", b"0x7fffffff"]
)
def test_a_default_is_not_taken_for_a_stamp(text):
    assert without_stamps(b"LIMIT=" + text, []) == b"LIMIT=" + text
