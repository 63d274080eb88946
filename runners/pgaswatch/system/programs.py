"""Finds the programs that pgaswatch calls."""

import os
import shutil
import sys
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.environment import NO_VARIABLES, Variables, environment_with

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
    """The C++ compiler, chosen as CMake would."""
    if words := environment_with(env).get("CXX", "").split():
        compiler = find_program(words[0], env=env)
        if compiler is None:
            raise PgaswatchError(f"CXX names the C++ compiler '{words[0]}', which does not exist")
        return compiler
    compiler = find_program("c++", "g++", "clang++", env=env)
    if compiler is None:
        raise PgaswatchError("no C++ compiler found; install g++, load its module, or set CXX")
    return compiler
