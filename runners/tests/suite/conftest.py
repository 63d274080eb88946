"""A copy of the suite with misbehaving families, and thin OpenSHMEM runtimes to build it on."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.build import build_suite
from pgaswatch.system.programs import require_compiler, search_path
from pgaswatch.system.runtimes.registry import find_launcher, find_wrapper

LIBRARY = """
#include <pshmem.h>
#include <shmem.h>
#include <cstdio>
void shmem_init() {
  std::fprintf(stderr, "library %s\\n", NAME);
  pshmem_init();
}
"""


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    shutil.copytree(
        catalogue.suite_folder(), folder / "suite", ignore=shutil.ignore_patterns("build")
    )
    shutil.copytree(
        Path(__file__).with_name("families"), folder / "suite/families", dirs_exist_ok=True
    )
    return folder


@pytest.fixture(scope="session")
def build(workshop, tmp_path_factory):
    """Every build shares one build folder, as a runner's commits do."""

    def build(*families, prefix=None, timeout=300):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(catalogue, "suite_folder", lambda: workshop / "suite")
            return build_suite(
                "shmem",
                families,
                prefix=prefix,
                build_dir=workshop / "build",
                output_dir=tmp_path_factory.mktemp("programs"),
                env={},
                timeout=timeout,
            )

    return build


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Installs a library that announces `name`, with a wrapper that links `links` (or itself)."""
    oshcxx = find_wrapper("shmem", search_path())
    assert oshcxx, "no OpenSHMEM found; run `make install`"
    compiler = ["sh", catalogue.suite_folder() / "cmake/use-wrapper.sh", oshcxx, require_compiler()]

    def script(path, *words, after=()):
        path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@" {shlex.join(after)}\n')
        path.chmod(0o755)

    def install(name, *, links=None, flags=(), prefix=None):
        prefix = prefix or tmp_path_factory.mktemp(name)
        for folder in ("bin", "lib"):
            (prefix / folder).mkdir(exist_ok=True)
        options = ["-shared", "-fPIC", f'-DNAME="{name}"', "-o", prefix / "lib/libthin.so"]
        (prefix / "thin.cpp").write_text(LIBRARY)
        subprocess.run([*compiler, *options, prefix / "thin.cpp"], check=True)
        folder = (links or prefix) / "lib"
        link = [f"-L{folder}", f"-Wl,-rpath,{folder},--enable-new-dtags", "-lthin"]
        script(prefix / "bin/oshcxx", oshcxx, *flags, after=link)
        script(prefix / "bin/oshrun", find_launcher("shmem", oshcxx))
        return prefix

    return install
