"""Finds the programs that pgaswatch calls."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.environment import NO_VARIABLES, Variables, environment_with
from pgaswatch.system.runtimes.registry import find_cray_compiler

# Where `make install` puts what it takes from conda-forge.
BUNDLED_TOOLS = Path(sys.prefix) / "tools" / "bin"


def search_path(env: Variables = NO_VARIABLES) -> str:
    """PATH, then the bundled tools, so that a module that the user loaded takes precedence."""
    folders = environment_with(env).get("PATH", os.defpath).split(os.pathsep)
    if BUNDLED_TOOLS.is_dir() and str(BUNDLED_TOOLS) not in folders:
        folders.append(str(BUNDLED_TOOLS))
    return os.pathsep.join(folders)


def find_program(*names: str, env: Variables = NO_VARIABLES) -> Path | None:
    found = (shutil.which(name, path=search_path(env)) for name in names)
    return next((Path(path) for path in found if path), None)


def require_program(name: str, env: Variables = NO_VARIABLES) -> Path:
    program = find_program(name, env=env)
    if program is None:
        raise PgaswatchError(f"{name} is not on PATH; install it or load its module")
    return program


def require_compiler(env: Variables = NO_VARIABLES) -> Path:
    """The C++ compiler: CXX, or else a Cray system's CC, or else the first usual name."""
    if words := environment_with(env).get("CXX", "").split():
        compiler = find_program(words[0], env=env)
        if compiler is None:
            raise PgaswatchError(f"CXX names the C++ compiler '{words[0]}', which does not exist")
        return compiler
    compiler = find_cray_compiler(search_path(env)) or find_program(
        "c++", "g++", "clang++", env=env
    )
    if compiler is None:
        raise PgaswatchError("no C++ compiler found; install g++, load its module, or set CXX")
    return compiler


def require_recent_compiler(env: Variables = NO_VARIABLES) -> None:
    """Otherwise the suite's build would fail with pages of errors, and commits would be blamed."""
    compiler, variables = require_compiler(env), environment_with(env)
    command = [
        str(compiler),
        *variables.get("CXX", "").split()[1:],
        "-std=c++17",
        "-E",
        "-x",
        "c++",
    ]
    # The last header of C++17 that the suite needs to reach GCC, in version 8.
    answer = subprocess.run(
        [*command, "-"], input=b"#include <charconv>\n", env=variables, capture_output=True
    )
    if answer.returncode and re.search(rb"charconv|c\+\+17", answer.stderr):
        raise PgaswatchError(
            f"{compiler} is too old for the benchmarks, which need C++17 and its library (GCC 8 "
            "or later); load a newer compiler's module and list it in scheduler.modules, or set CXX"
        )
