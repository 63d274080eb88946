"""Builds a commit of the runtime, and the suite against it. What succeeded is not built again."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from pgaswatch.documents import Commit
from pgaswatch.processes import run_logged
from pgaswatch.runner.config import RunnerConfig
from pgaswatch.runner.fingerprint import compiler_version, digest
from pgaswatch.runner.repository import GitError, Repository
from pgaswatch.runner.workspace import Workspace
from pgaswatch.suite.build import SuiteBuild, build_suite
from pgaswatch.suite.catalogue import suite_version
from pgaswatch.suite.runtimes import Runtime, installed_runtimes


@dataclass(frozen=True)
class FailedBuild:
    message: str


class Builder:
    def __init__(self, config: RunnerConfig, workspace: Workspace, repository: Repository) -> None:
        self._config = config
        self._workspace = workspace
        self._repository = repository
        suite, kind = config.suite, config.runtime.kind
        self._families = [family for family in suite.families if suite.variants_of(family, kind)]
        self._suite_folder = f"suite-{digest(suite_version(), self._families)}"
        # Installed files hold absolute paths, so a moved workspace must build again too.
        self._recipe = digest(
            config.runtime.build, config.environment, compiler_version(), str(workspace.builds)
        )

    def build(self, commit: Commit) -> SuiteBuild | FailedBuild:
        folder = self._workspace.builds / f"{commit.hash[:12]}-{self._recipe}"
        prefix, installed = folder / "prefix", folder / "installed"
        if not installed.exists():
            shutil.rmtree(folder, ignore_errors=True)
            prefix.mkdir(parents=True)
            if failure := self._install_runtime(commit, prefix, folder / "build.log"):
                return failure
            installed.touch()

        output = folder / self._suite_folder
        record = output / "suite.json"
        with suppress(OSError, ValidationError):
            return SuiteBuild.model_validate_json(record.read_bytes())
        suite = self._build_suite(self._config.runtime.kind, prefix, output)
        if not any(program.failure for program in suite.programs):
            record.write_text(suite.model_dump_json())
        return suite

    def build_controls(self) -> SuiteBuild | None:
        """The MPI variants on the machine's own MPI, which no commit under test can affect."""
        wanted = self._config.suite.controls and self._config.runtime.kind != "mpi"
        if not wanted or "mpi" not in installed_runtimes():
            return None
        return self._build_suite("mpi", None, self._workspace.builds / "controls")

    def _install_runtime(self, commit: Commit, prefix: Path, log: Path) -> FailedBuild | None:
        runtime, source = self._config.runtime, self._workspace.source
        scratch = self._workspace.runtime_scratch
        try:
            self._repository.check_out(commit, source, keep_untracked=runtime.incremental)
        except GitError as error:
            return FailedBuild(f"the checkout failed: {error}")
        if not runtime.incremental:
            shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)

        # Variables and not templates, so that no path or name is ever parsed as shell code.
        environment = {
            **self._config.environment,
            "PGASWATCH_SOURCE": str(source),
            "PGASWATCH_BUILD": str(scratch),
            "PGASWATCH_PREFIX": str(prefix),
            "PGASWATCH_COMMIT": commit.hash,
        }
        for number, step in enumerate(runtime.build, start=1):
            outcome = run_logged(
                ["bash", "-e", "-o", "pipefail", "-c", step],
                log=log,
                timeout=runtime.build_timeout,
                cwd=source,
                env=environment,
            )
            if not outcome.succeeded:
                return FailedBuild(outcome.describe(f"build step {number}"))
        if not any(prefix.iterdir()):
            return FailedBuild("the build steps installed nothing in $PGASWATCH_PREFIX")
        return None

    def _build_suite(self, runtime: Runtime, prefix: Path | None, output: Path) -> SuiteBuild:
        return build_suite(
            runtime,
            self._families,
            prefix=prefix,
            build_dir=self._workspace.suite_scratch / runtime,
            output_dir=output,
            env=self._config.environment,
            timeout=self._config.runtime.build_timeout,
        )
