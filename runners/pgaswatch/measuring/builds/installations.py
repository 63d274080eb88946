"""Finds an installed release, and the variables that make it usable where it stands."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.errors import SetupError
from pgaswatch.measuring.config.settings import ReleaseConfig, RunnerConfig
from pgaswatch.system.environment import NO_VARIABLES, Variables, changes_between, environment_with
from pgaswatch.system.modules import environments_around
from pgaswatch.system.processes import child_environment
from pgaswatch.system.programs import find_program, require_compiler
from pgaswatch.system.runtimes.custom import CUSTOM
from pgaswatch.system.runtimes.registry import COMPILER_VARIABLES, RUNTIMES, find_wrapper

_LIBRARY_FOLDERS = ("lib", "lib64")


@dataclass(frozen=True)
class Installation:
    prefix: Path
    variables: Variables
    """For builds and launches, on top of the config's."""
    identity: tuple[str, int]
    """Changes when the release is installed again."""


def find_installation(
    release: ReleaseConfig,
    kind: str,
    config: RunnerConfig | None = None,
    module_env: Variables = NO_VARIABLES,
) -> Installation:
    chosen = config.environment if config else {}
    before, after = environments_around(release.modules, config.scheduler.modules if config else ())
    variables = changes_between(before, after)
    wrapper = None if kind == CUSTOM.name else _require_wrapper(kind, release, before, after)
    prefix = _prefix_of(wrapper) if wrapper else _custom_prefix(release, before, after)
    # The config's own variables win over a module's, except for the search paths that it extends.
    variables = {
        name: _joined(value or "", chosen.get(name, "")) if name.endswith("PATH") else value
        for name, value in variables.items()
        if name.endswith("PATH") or name not in chosen
    }
    variables |= _library_variables(prefix, environment_with({**module_env, **chosen, **variables}))
    if wrapper:
        variables |= _compiler_variables(wrapper, {**module_env, **chosen, **variables})
    mark = wrapper or prefix
    return Installation(prefix, variables, (str(mark.resolve()), mark.stat().st_ctime_ns))


def _require_wrapper(
    kind: str, release: ReleaseConfig, before: Mapping[str, str], after: Mapping[str, str]
) -> Path:
    names = " or ".join(RUNTIMES[kind].wrappers)
    if release.prefix:
        if not (wrapper := find_wrapper(kind, str(release.prefix / "bin"))):
            raise SetupError(f"found no {names} in {release.prefix / 'bin'}")
    elif not (wrapper := _wrapper_from_modules(kind, release, before, after)):
        raise SetupError(f"loading {', '.join(release.modules)} puts no {names} on PATH")
    return wrapper


def _custom_prefix(
    release: ReleaseConfig, before: Mapping[str, str], after: Mapping[str, str]
) -> Path:
    """With no wrapper to look for, it is above the first folder that the modules add to PATH."""
    if release.prefix:
        if not release.prefix.is_dir():
            raise SetupError(f"{release.prefix} is not a folder")
        return release.prefix
    old, new = (env.get("PATH", "").split(os.pathsep) for env in (before, after))
    if added := [folder for folder in new if folder not in old and Path(folder).is_dir()]:
        return Path(added[0]).parent
    raise SetupError(
        f"loading {', '.join(release.modules)} adds no folder to PATH; give the release a prefix"
    )


def _wrapper_from_modules(
    kind: str, release: ReleaseConfig, before: Mapping[str, str], after: Mapping[str, str]
) -> Path | None:
    """One that was on PATH anyway is some other installation's, unless its module was loaded."""
    wrapper = find_wrapper(kind, after.get("PATH", ""))
    was_loaded = set(release.modules) <= set(before.get("LOADEDMODULES", "").split(":"))
    return wrapper if was_loaded or wrapper != find_wrapper(kind, before.get("PATH", "")) else None


def _prefix_of(wrapper: Path) -> Path:
    """A folder that holds only links to the tools stands for the prefix that they lead to."""
    prefix, target = wrapper.parent.parent, wrapper.resolve().parent.parent
    has_only_tools = [entry.name for entry in prefix.iterdir() if entry.is_dir()] == ["bin"]
    return target if has_only_tools and (target / "bin" / wrapper.name).exists() else prefix


def _library_variables(prefix: Path, env: Mapping[str, str]) -> dict[str, str]:
    folders = [str(prefix / name) for name in _LIBRARY_FOLDERS if (prefix / name).is_dir()]
    # The linker reads LD_RUN_PATH when a wrapper sets no rpath. LD_LIBRARY_PATH outranks an rpath,
    # and often names the site's default MPI.
    names = ["LD_RUN_PATH", *(["LD_LIBRARY_PATH"] if env.get("LD_LIBRARY_PATH") else [])]
    return {name: _joined(*folders, env.get(name, "")) for name in names if folders}


def _compiler_variables(wrapper: Path, env: Variables) -> dict[str, str]:
    """For the user's own commands, if the wrapper names a compiler that this machine lacks."""
    environment = child_environment(env)
    shown = subprocess.run(
        [wrapper, "-show"], env=environment, capture_output=True, errors="replace", check=False
    )
    words = shown.stdout.split()
    if shown.returncode or not words or shutil.which(words[0], path=environment["PATH"]):
        return {}
    compilers = {"CXX": require_compiler(env), "CC": find_program("cc", "gcc", "clang", env=env)}
    return {
        f"{implementation}{language}": str(compiler)
        for implementation in COMPILER_VARIABLES
        for language, compiler in compilers.items()
        if compiler
    }


def _joined(*paths: str) -> str:
    return os.pathsep.join(filter(None, paths))
