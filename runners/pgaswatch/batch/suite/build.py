"""Builds the suite's programs against one installation of a runtime."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.linking import Link
from pgaswatch.batch.suite.provenance import Prefix, linked_libraries
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.processes import Outcome, parallel_jobs, run_logged
from pgaswatch.system.programs import find_program, require_compiler, require_program, search_path
from pgaswatch.system.runtimes.registry import (
    RUNTIMES,
    WRAPPER_PREFIXES,
    find_launcher,
    find_wrapper,
)

_COMPILER_NAMES = {"GNU": "g++", "Clang": "clang++"}
# CMake reads these once, when it first sees a build folder.
_TOOLCHAIN_VARIABLES = ("CXX", "CXXFLAGS", "LDFLAGS")
# A wrapper reads these, unseen by CMake.
_WRAPPER_VARIABLES = (*WRAPPER_PREFIXES, "CPATH", "CPLUS_")


def changes_the_suite(variable: str) -> bool:
    return variable in _TOOLCHAIN_VARIABLES or variable.startswith(_WRAPPER_VARIABLES)


class Program(BaseModel):
    """One executable, which holds some of a family's variants."""

    family: str
    runtime: str
    variants: list[str]
    path: Path
    launcher: Path | None = None
    """The runtime's own launcher."""
    failure: str | None = None
    """Why it cannot be launched."""
    prefix: Prefix | None = None
    runtime_libraries: list[Path] = []
    """What the linker took from the prefix; with no prefix, all but the compiler's libraries."""
    is_of_release: bool = False
    link: Link | None = None
    arguments: list[str] = []
    """For one launch, on top of the size and the variants."""

    @property
    def is_static(self) -> bool:
        """Whether it holds the runtime's code, which a new layout then moves too."""
        return all(library.suffix == ".a" for library in self.runtime_libraries)

    def given(self, *arguments: str) -> "Program":
        return self.model_copy(update={"arguments": [*self.arguments, *arguments]})

    def selecting(self, selectors: Sequence[str]) -> "Program":
        return self.given(*(word for selector in selectors for word in ("--series", selector)))


class SuiteBuild(BaseModel):
    programs: list[Program]
    compiler: str


def build_suite(
    runtime: str,
    families: Sequence[str],
    *,
    folders: Sequence[Path] = (),
    prefix: Path | None,
    build_dir: Path,
    output_dir: Path,
    env: Variables,
    timeout: float,
    for_reruns: bool = False,
) -> SuiteBuild:
    """Builds against `prefix` alone, or with None against the runtime on the path.

    Each of `folders` holds a family of the user's own. `for_reruns` adds line numbers.
    `build_dir` may be used again with another prefix, by one build at a time. Programs and logs
    go to `output_dir`. A program that does not build carries its `failure`; nothing is raised.
    """
    output_dir = output_dir.absolute()
    output_dir.mkdir(parents=True, exist_ok=True)
    programs = [
        Program(family=family, runtime=runtime, variants=variants, path=output_dir / name)
        for family in dict.fromkeys(families)
        for name, variants in catalogue.programs(family, runtime, folders).items()
    ]
    path = str(prefix / "bin") if prefix else search_path(env)
    wrapper = find_wrapper(runtime, path)
    if wrapper is None:
        return _all_failed(
            programs, f"found no {' or '.join(RUNTIMES[runtime].wrappers)} in {path}"
        )

    tree = _BuildTree.open(runtime, build_dir, output_dir, env, timeout)
    tree.forget_other_runtimes(wrapper, always=prefix is not None)
    configured = tree.configure(wrapper, folders, for_reruns)
    if not configured.succeeded:
        return _all_failed(programs, configured.describe("configuring the suite"))

    installed = Prefix.scan(prefix.absolute()) if prefix else None
    failures = tree.build([program.path.name for program in programs])
    for program in programs:
        program.launcher = find_launcher(runtime, wrapper)
        program.prefix = installed
        program.failure = failures.get(program.path.name) or _collect(program, tree)
    return SuiteBuild(programs=programs, compiler=tree.compiler())


def _all_failed(programs: list[Program], failure: str) -> SuiteBuild:
    failed = [program.model_copy(update={"failure": failure}) for program in programs]
    return SuiteBuild(programs=failed, compiler="unknown")


def _collect(program: Program, tree: "_BuildTree") -> str | None:
    """Moves a program out of the build tree, and returns what is wrong with its provenance."""
    record = program.path.with_name(f"{program.path.name}.link")
    program.link = Link.keep(tree.bin / record.name, tree.folder, program.path.parent)
    for file in (program.path, record):
        file.unlink(missing_ok=True)
        shutil.move(tree.bin / file.name, file)
    linked = linked_libraries(record.read_text(errors="replace"))
    if program.prefix is None:
        program.runtime_libraries = [path.resolve() for path in linked]
        return None
    program.runtime_libraries = program.prefix.own(linked)
    return program.prefix.link_violation(linked)


@dataclass(frozen=True)
class _BuildTree:
    runtime: str
    folder: Path
    logs: Path
    cmake: Path
    ninja: Path | None
    env: Variables
    timeout: float

    @classmethod
    def open(
        cls, runtime: str, parent: Path, logs: Path, env: Variables, timeout: float
    ) -> "_BuildTree":
        """Each toolchain has a tree of its own, since CMake cannot change a tree's."""
        cmake, ninja = require_program("cmake", env), find_program("ninja", env=env)
        if ninja is None:
            require_program("make", env)
        settings = environment_with(env)
        settings["CXX"] = settings.get("CXX") or str(require_compiler(env))
        compiler = shutil.which(settings["CXX"], path=search_path(env))
        toolchain = [settings.get(name) for name in _TOOLCHAIN_VARIABLES]
        identity = repr([catalogue.suite_folder(), cmake, ninja, compiler, toolchain])
        folder = (
            parent.absolute() / f"{runtime}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"
        )
        folder.mkdir(parents=True, exist_ok=True)
        return cls(runtime, folder, logs, cmake, ninja, {**env, "CXX": settings["CXX"]}, timeout)

    @property
    def bin(self) -> Path:
        return self.folder / "bin"

    def forget_other_runtimes(self, wrapper: Path, *, always: bool) -> None:
        """Removes the objects of another installation. File times cannot be trusted for that."""
        settings = environment_with(self.env)
        variables = sorted(
            item for item in settings.items() if item[0].startswith(_WRAPPER_VARIABLES)
        )
        identity = "" if always else repr([wrapper, wrapper.stat().st_ctime_ns, variables])
        stamp = self.folder / "runtime.txt"
        if always or not stamp.exists() or stamp.read_text() != identity:
            shutil.rmtree(self.folder / "runtimes", ignore_errors=True)
        stamp.write_text(identity)
        shutil.rmtree(self.bin, ignore_errors=True)
        self.bin.mkdir()

    def configure(self, wrapper: Path, folders: Sequence[Path], for_reruns: bool) -> Outcome:
        generator = ["-GNinja", f"-DCMAKE_MAKE_PROGRAM={self.ninja}"]
        return self._cmake(
            f"configure-{self.runtime}",
            f"-S{catalogue.suite_folder()}",
            f"-B{self.folder}",
            *(generator if self.ninja else ["-GUnix Makefiles"]),
            f"-DPGASWATCH_RUNTIMES={self.runtime}",
            f"-DPGASWATCH_FOR_RERUNS={for_reruns}",
            f"-DPGASWATCH_{self.runtime}_WRAPPER={wrapper}",
            f"-DPGASWATCH_FOLDERS={';'.join(map(str, folders))}",
        )

    def build(self, programs: Sequence[str]) -> dict[str, str]:
        """Returns why each program that failed did."""
        if not programs:
            return {}
        together = self._make(f"build-{self.runtime}", programs)
        if together.succeeded:
            return {}
        if together.timed_out:
            return dict.fromkeys(programs, together.describe("building the suite"))
        # Once more, one by one, so that each log ends in that program's own errors.
        alone = {name: self._make(f"build-{name}", [name]) for name in programs}
        return {
            name: outcome.describe(f"building {name}")
            for name, outcome in alone.items()
            if not outcome.succeeded
        }

    def compiler(self) -> str:
        vendor, _, version = (self.folder / "compiler.txt").read_text().partition(" ")
        return f"{_COMPILER_NAMES.get(vendor, vendor)} {version}"

    def _make(self, step: str, targets: Sequence[str]) -> Outcome:
        jobs = f"-j{parallel_jobs()}"
        return self._cmake(step, "--build", str(self.folder), jobs, "--target", *targets)

    def _cmake(self, step: str, *arguments: str) -> Outcome:
        log = self.logs / f"{step}.log"
        log.unlink(missing_ok=True)
        return run_logged(
            [self.cmake, *arguments],
            log=log,
            timeout=self.timeout,
            env=self.env,
            progress="building the suite",
        )
