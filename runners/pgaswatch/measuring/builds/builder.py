"""Builds a commit of the runtime, and the suite against it. What succeeded is not built again."""

import shutil
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.suite.build import Program, SuiteBuild, build_suite, changes_the_suite
from pgaswatch.batch.suite.catalogue import suite_version
from pgaswatch.batch.suite.commands import Command, with_prefix
from pgaswatch.batch.suite.counting import without_avx512
from pgaswatch.batch.suite.defaults import run_time_defaults
from pgaswatch.batch.suite.description import (
    describe_runtime,
    known_dependency_version,
    printed_version,
)
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import SetupError
from pgaswatch.measuring.builds.cache import mark_used
from pgaswatch.measuring.builds.installations import find_installation
from pgaswatch.measuring.config.fingerprint import compiler_version, digest, inherited_settings
from pgaswatch.measuring.config.settings import CommandConfig, ReleaseConfig, RunnerConfig
from pgaswatch.measuring.config.workspace import Workspace
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.system.disk import require_space, write_atomically
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.git import GitError
from pgaswatch.system.processes import bash, run_logged
from pgaswatch.system.runtimes.custom import KINDS
from pgaswatch.system.runtimes.registry import CONTROL_RUNTIME, RUN_TIME_PREFIXES, measured_runtimes
from pgaswatch.system.text.progress import log

History = Repository | ReleaseList

_COMPILER_FLAGS = {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "CC", "CXX"}


@dataclass(frozen=True)
class FailedBuild:
    message: str
    timed_out: bool = False


def failure_of(build: BuiltCommit | FailedBuild) -> str | None:
    if isinstance(build, FailedBuild):
        return build.message
    return None if build.can_launch else build.all_programs[0].failure


class Builder:
    def __init__(
        self, config: RunnerConfig, workspace: Workspace, history: History, env: Variables
    ) -> None:
        self._config = config
        self._workspace = workspace
        self._history = history
        self._module_env = env
        # These change only for counting.
        self._steps = config.runtime.build
        self._build_variables = config.whole.environment
        self._suite_variables: Mapping[str, str] = {}
        suite, kind = config.suite, config.runtime.kind
        self._families = [
            family for family in suite.all_families if suite.variants_of(family, kind)
        ]
        self._for_reruns = False

    @property
    def _env(self) -> Variables:
        """Without the variables of a setting, which reach no build of the runtime."""
        return {**self._module_env, **self._build_variables}

    @property
    def _setting(self) -> dict[str, str]:
        own = self._config.environment.items() - self._config.whole.environment.items()
        return {**dict(own), **self._suite_variables}

    def is_built(self, commit: Commit) -> bool:
        return (self._folder_of(commit.hash[:12]) / "installed").exists()

    def seconds_to_build(self, commit: Commit) -> float:
        """As its runtime took. 0 if that is not known."""
        with suppress(OSError, ValueError):
            return float((self._folder_of(commit.hash[:12]) / "installed").read_text())
        return 0

    def for_reruns(self, benchmarks: Collection[str]) -> "Builder":
        """Builds only these, with the layouts and line numbers that a re-run needs."""
        other = copy(self)
        other._families = [family for family in self._families if family in benchmarks]
        other._for_reruns = True
        return other

    def for_counting(self) -> "Builder":
        """Builds as usual, unless that gives code that Valgrind or a login node cannot run."""
        other, variables = copy(self), environment_with(self._env)
        if self._config.scheduler.kind != "local":
            other._suite_variables = KINDS[self._config.runtime.kind].counting_variables
        other._steps = [without_avx512(step) for step in self._steps]
        for name in _COMPILER_FLAGS & variables.keys():
            if (flags := without_avx512(variables[name])) != variables[name]:
                other._build_variables = {**other._build_variables, name: flags}
        return other

    def under(self, config: RunnerConfig) -> "Builder":
        other = copy(self)
        other._config = config
        return other

    def build(self, commit: Commit) -> BuiltCommit | FailedBuild:
        if not self._config.settings:
            return self._build(commit)
        by_config = {}
        for config in self._config.configs:
            if isinstance(build := self.under(config)._build(commit), FailedBuild):
                return build
            by_config[config.config] = build
        return next(iter(by_config.values())).model_copy(update={"by_config": by_config})

    def _build(self, commit: Commit) -> BuiltCommit | FailedBuild:
        if isinstance(self._history, ReleaseList):
            return self._build_on_release(commit, self._history.release(commit))
        folder = self._folder_of(commit.hash[:12])
        prefix, installed = folder / "prefix", folder / "installed"
        if not installed.exists():
            started = time.monotonic()
            reuses = self._config.runtime.incremental and self._workspace.runtime_scratch.exists()
            failure = self._install_runtime(self._history, commit, prefix, reuses)
            # What another commit left behind, such as a dependency file, is not this one's fault.
            if failure and reuses and not failure.timed_out:
                require_space(folder, failure.message)
                log("the incremental build failed, so trying a clean one")
                failure = self._install_runtime(self._history, commit, prefix, reuses=False)
            if failure:
                require_space(folder, failure.message)
                return failure
            write_atomically(installed, f"{time.monotonic() - started:.1f}")
        return self._build_benchmarks(commit, prefix, folder, {})

    def _build_on_release(
        self, commit: Commit, release: ReleaseConfig
    ) -> BuiltCommit | FailedBuild:
        try:
            found = find_installation(
                release, self._config.runtime.kind, self._config, self._module_env
            )
        except SetupError as error:
            return FailedBuild(str(error))
        identity = digest(release.model_dump_json(), found.identity)
        folder = self._folder_of(f"{commit.hash[:12]}-{identity}")
        folder.mkdir(parents=True, exist_ok=True)
        build = self._build_benchmarks(commit, found.prefix, folder, found.variables)
        for program in build.programs.values():
            program.is_of_release = True
        return build

    def _build_benchmarks(
        self, commit: Commit, prefix: Path, folder: Path, variables: Variables
    ) -> BuiltCommit:
        mark_used(folder)
        env, runtime = {**self._env, **self._setting, **variables}, self._config.runtime
        compiled = {name: value for name, value in self._setting.items() if changes_the_suite(name)}
        if compiled:
            folder = folder / f"setting-{digest(compiled)}"
        suite = self._suite(runtime.kind, prefix, folder, {**self._env, **compiled, **variables})
        programs: dict[str, Program | Command] = {
            program.path.name: program for program in suite.programs
        }
        for command in self._config.suite.commands:
            programs[command.name] = self._command(command, prefix, folder, env)
        built = next((program for program in suite.programs if not program.failure), None)
        return BuiltCommit(
            commit=commit,
            branch=self._history.branch_of(commit),
            programs=programs,
            # A failed build may not know its compiler, which must not look like a compiler change.
            compiler=suite.compiler if built else None,
            name=self._history.name_of(commit),
            variables=dict(variables),
            runtime={} if runtime.is_custom else describe_runtime(runtime.kind, prefix, built, env),
            dependencies=self._dependencies(prefix, built, env),
            defaults={} if self._for_reruns else run_time_defaults(prefix, env),
        )

    def _dependencies(
        self, prefix: Path, program: Program | None, env: Variables
    ) -> dict[str, str]:
        """Asked at every use, since a site may upgrade a library under a build that we keep."""
        versions = {
            dependency.name: (
                printed_version(*bash(dependency.version, with_prefix(prefix, env)))
                if dependency.version
                else known_dependency_version(dependency.name, prefix, program, env)
            )
            for dependency in self._config.runtime.dependencies
        }
        return {name: version for name, version in versions.items() if version}

    def build_controls(self, wrapper: Path) -> dict[str, Program]:
        """The MPI variants on the machine's own MPI, which no commit under test can affect."""
        # A folder for each installation, since a queued batch may still need the last one's.
        folder = self._folder_of(f"controls-{digest(str(wrapper), wrapper.stat().st_ctime_ns)}")
        folder.mkdir(parents=True, exist_ok=True)
        mark_used(folder)
        suite = self._suite(CONTROL_RUNTIME, None, folder, self._env)
        return {program.path.name: program for program in suite.programs}

    def _folder_of(self, name: str) -> Path:
        config, builds = self._config, self._workspace.builds
        inherited = inherited_settings(config.whole, self._module_env)
        # Installed files hold absolute paths, so a moved workspace must build again too.
        recipe = [
            self._steps,
            dict(filter(self._can_change_a_build, self._build_variables.items())),
            compiler_version(self._module_env),
            str(builds),
            *map("=".join, filter(self._can_change_a_build, sorted(inherited.items()))),
        ]
        return builds / f"{name}-{digest(*recipe, *config.scheduler.modules)}"

    def _can_change_a_build(self, variable: tuple[str, str]) -> bool:
        """UCX_TLS cannot, but a path such as UCX_HOME can, as can a flag or what a step names."""
        name, value = variable
        is_tuning = name.startswith(RUN_TIME_PREFIXES) and not value.startswith(("/", "-"))
        return not is_tuning or any(name in step for step in self._steps)

    def _install_runtime(
        self, repository: Repository, commit: Commit, prefix: Path, reuses: bool
    ) -> FailedBuild | None:
        runtime, source = self._config.runtime, self._workspace.source
        scratch = self._workspace.runtime_scratch
        shutil.rmtree(prefix.parent, ignore_errors=True)
        prefix.mkdir(parents=True)
        try:
            repository.check_out(commit, source, runtime.skip_submodules, keep_untracked=reuses)
        except GitError as error:
            return FailedBuild(f"the checkout failed: {error}")
        if not reuses:
            shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)

        # Variables and not templates, so that no path or name is ever parsed as shell code.
        environment = {
            **self._env,
            "PGASWATCH_SOURCE": str(source),
            "PGASWATCH_BUILD": str(scratch),
            "PGASWATCH_PREFIX": str(prefix),
            "PGASWATCH_COMMIT": commit.hash,
        }
        for number, step in enumerate(self._steps, start=1):
            words, variables = bash(step, environment)
            outcome = run_logged(
                words,
                log=prefix.with_name("build.log"),
                timeout=runtime.build_timeout,
                cwd=source,
                env=variables,
                progress=f"build step {number} of {len(self._steps)}",
            )
            if not outcome.succeeded:
                return FailedBuild(outcome.describe(f"build step {number}"), outcome.timed_out)
        if not any(prefix.iterdir()):
            return FailedBuild("the build steps installed nothing in $PGASWATCH_PREFIX")
        return None

    def _suite(self, runtime: str, prefix: Path | None, folder: Path, env: Variables) -> SuiteBuild:
        if not self._families:
            return SuiteBuild(programs=[], compiler="unknown")
        own_folders = self._config.suite.folders
        start = f"{'reruns' if self._for_reruns else 'suite'}-{suite_version(own_folders)}"
        output = folder / f"{start}-{digest(self._families)}"
        record = output / "suite.json"
        # A bisection needs one of the families that the comparison before it built.
        for earlier in folder.glob(f"{start}-*/suite.json") if self._for_reruns else [record]:
            with suppress(OSError, ValidationError):
                suite = SuiteBuild.model_validate_json(earlier.read_bytes())
                built = {program.family for program in suite.programs}
                if earlier == record or built >= set(self._families):
                    return suite
        suite, *layers = (
            build_suite(
                each,
                self._families,
                folders=own_folders,
                prefix=prefix,
                build_dir=self._workspace.suite_scratch / each,
                output_dir=output,
                env=env,
                timeout=self._config.runtime.build_timeout,
                for_reruns=self._for_reruns,
            )
            for each in measured_runtimes(runtime)
        )
        suite.programs += [program for layer in layers for program in layer.programs]
        if failures := [program.failure for program in suite.programs if program.failure]:
            require_space(folder, "\n".join(failures))
        else:
            write_atomically(record, suite.model_dump_json())
        return suite

    def _command(
        self, wanted: CommandConfig, prefix: Path, folder: Path, env: Variables
    ) -> Command:
        """Built every time, since only its own step knows which sources it reads."""
        command = Command(
            name=wanted.name,
            script=wanted.run,
            runtime=self._config.runtime.kind,
            prefix=prefix,
            folder=self._config.folder,
            output=folder / "commands" / wanted.name,
            better=wanted.better,
        )
        command.output.mkdir(parents=True, exist_ok=True)
        if wanted.build:
            build_log = command.output.with_name(f"{wanted.name}.build-log")
            build_log.unlink(missing_ok=True)
            words, variables = bash(wanted.build, command.environment(env))
            outcome = run_logged(
                words,
                log=build_log,
                timeout=self._config.runtime.build_timeout,
                cwd=command.folder,
                env=variables,
                progress=f"building {wanted.name}",
            )
            if not outcome.succeeded:
                command.failure = outcome.describe(f"building {wanted.name}")
                require_space(folder, command.failure)
        return command
