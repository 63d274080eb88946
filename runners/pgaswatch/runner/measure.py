"""Makes one run: every program of one commit's build, launched once at each rank count."""

import platform
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timezone
from uuid import uuid4

from pydantic import JsonValue

from pgaswatch.documents import Commit, Result, Run
from pgaswatch.runner.builds import FailedBuild
from pgaswatch.runner.config import RunnerConfig
from pgaswatch.runner.fingerprint import fingerprint
from pgaswatch.runner.spool import Spool
from pgaswatch.runner.workspace import Workspace
from pgaswatch.suite.build import SuiteBuild
from pgaswatch.suite.launch import failure_result, launch


@dataclass(frozen=True)
class Candidate:
    commit: Commit
    branch: str
    build: SuiteBuild | FailedBuild

    @property
    def can_launch(self) -> bool:
        return isinstance(self.build, SuiteBuild) and not all(
            program.failure for program in self.build.programs
        )


class Measurer:
    def __init__(
        self, config: RunnerConfig, workspace: Workspace, spool: Spool, controls: SuiteBuild | None
    ) -> None:
        self._config = config
        self._workspace = workspace
        self._spool = spool
        self._controls = controls
        self._fingerprint = fingerprint(config)

    def measure(self, candidate: Candidate) -> list[Result]:
        """The spool holds the run after every launch, so an interruption loses only that launch."""
        run_id, started_at = uuid4(), datetime.now(timezone.utc)
        environment = dict(self._fingerprint)
        context: dict[str, JsonValue] = {"host": platform.node()}
        # A build that failed may not know its compiler, and that must not look like a new one.
        if isinstance(candidate.build, SuiteBuild) and candidate.can_launch:
            environment["compiler"] = candidate.build.compiler
            libraries = {
                str(it) for each in candidate.build.programs for it in each.runtime_libraries
            }
            context["runtime_libraries"] = [*sorted(libraries)]

        results: list[Result] = []
        for more in self._launches(candidate, str(run_id)):
            results += more
            run = Run(
                id=run_id,
                project=self._config.project,
                machine=self._config.machine,
                config=self._config.config,
                branch=candidate.branch,
                commit=candidate.commit,
                started_at=started_at,
                environment=environment,
                context=context,
                results=results,
            )
            self._spool.save(run)
        return results

    def _launches(self, candidate: Candidate, run_name: str) -> Iterator[list[Result]]:
        suite = self._config.suite
        if isinstance(candidate.build, FailedBuild):
            yield [
                failure_result(family, variant, ranks, "failed", candidate.build.message)
                for family in suite.families
                for variant in suite.variants_of(family, self._config.runtime.kind)
                for ranks in suite.ranks
            ]
            return

        controls = self._controls.programs if self._controls and candidate.can_launch else []
        for program in [*candidate.build.programs, *controls]:
            is_control = program.runtime != self._config.runtime.kind
            chosen = suite.variants_of(program.family, program.runtime)
            variants = [it for it in program.variants if is_control or it in chosen]
            for ranks in suite.ranks if variants else []:
                results = launch(
                    program,
                    ranks=ranks,
                    size=suite.size,
                    variants=variants,
                    launcher=None if is_control else suite.launcher,
                    env=self._config.environment,
                    timeout=suite.launch_timeout,
                    log_dir=self._workspace.logs / run_name,
                )
                yield [result.model_copy(update={"control": is_control}) for result in results]
