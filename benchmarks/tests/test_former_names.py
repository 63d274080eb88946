"""A user's family that was written against the harness's former names still works."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def build(suite, tmp_path_factory):
    tree = tmp_path_factory.mktemp("former_names")
    suite.configure(tree, f"-DPGASWATCH_FOLDERS={Path(__file__).with_name('former_names')}")

    def build_program(runtime, name):
        suite.wrapper(runtime)
        suite.cmake("--build", tree, "-j2", "--target", name)
        return tree / "bin" / name

    return build_program


def test_former_names_keep_their_meaning(suite, build):
    outcome, output = suite.launch("shmem", 1, build("shmem", "former_names-shmem"))

    assert outcome.succeeded
    assert [(result.variant, result.status, result.message) for result in output.results] == [
        ("shmem/aliases", "unsupported", "needs a newer runtime"),
        ("shmem/own-reason", "unsupported", "needs a newer runtime"),
    ]


def test_the_upcxx_put_helpers_still_build(build):
    program = build("upcxx", "former_names-upcxx-eager")

    assert subprocess.check_output([program, "--list"], text=True) == "upcxx/helpers\n"
