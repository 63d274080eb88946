"""Everything that works for one config, and the two steps that all its work is made of."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pgaswatch.batch.plan import Subject
from pgaswatch.client import Client
from pgaswatch.documents import Commit
from pgaswatch.programs import require_compiler, require_program
from pgaswatch.progress import say
from pgaswatch.runner.batches import Batches, T, Task
from pgaswatch.runner.builds import Builder, FailedBuild, History
from pgaswatch.runner.cache import prune_builds
from pgaswatch.runner.durations import Durations
from pgaswatch.runner.modules import environment_as, environment_with
from pgaswatch.runner.releases import ReleaseList
from pgaswatch.runner.repository import NO_BRANCH, Repository
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.spool import Spool
from pgaswatch.runner.workspace import Workspace, claim_workspace
from pgaswatch.suite.build import Program

# Only files are read this often. The scheduler is asked every `scheduler.poll_seconds`.
_LONGEST_NAP = 2.0


class Station:
    def __init__(self, config: RunnerConfig, workspace: Workspace) -> None:
        self.config, self.workspace = config, workspace
        self.history = _history_of(config, workspace)
        self.builder = Builder(config, workspace, self.history)
        self.spool = Spool(workspace.spool)
        self.durations = Durations(workspace.durations)
        self.batches = Batches(config, workspace, self.spool, self.durations)
        self.nap_seconds = min(config.scheduler.poll_seconds, _LONGEST_NAP)
        self._is_introduced = False
        self._announced: dict[str, str] = {}

    def require_build_tools(self) -> list[Path]:
        """Their absence must not pass for a commit's fault."""
        compiler = require_compiler()
        return (
            [compiler, require_program("cmake")] if self.config.suite.all_families else [compiler]
        )

    def build(self, commits: Sequence[Commit]) -> Task[list[Subject | FailedBuild]]:
        self.require_build_tools()
        builds = []
        for number, commit in enumerate(commits, start=1):
            say(f"[build {number}/{len(commits)}] {self.history.title_of(commit)}")
            builds.append(self.builder.build(commit))
            if isinstance(builds[-1], FailedBuild):
                say(builds[-1].message)
            yield False
        return builds

    def introduce(self, client: Client) -> None:
        """Creates the project if it is new."""
        if not self._is_introduced:
            project, main = self.config.project, self.history.branch
            if client.create_project(project, main):
                say(f"created the project {project}, with main branch {main}")
            self._is_introduced = True

    def announce(self, client: Client, branches: Sequence[str] = ()) -> None:
        """Tells the server of the project, and of each branch that has moved since we last did."""
        project, main = self.config.project, self.history.branch
        self.introduce(client)
        for branch in sorted({main, *branches} - {NO_BRANCH}):
            graph = self.history.graph(branch)
            if self._announced.get(branch) != graph.head:
                client.upload_graph(project, graph)
                self._announced[branch] = graph.head

    def tidy(self, busy_since: float) -> None:
        """Builds used after that time may belong to a plan that is still being made."""
        needed: list[Path] = [
            program.path if isinstance(program, Program) else program.output
            for folder in self.batches.unfinished()
            for program in folder.plan.all_programs
        ]
        limit = self.config.runtime.cache_gigabytes * 1e9
        prune_builds(self.workspace.builds, limit, needed, busy_since)
        self.batches.remove_old()

    def finish(self, task: Task[T]) -> T:
        while True:
            try:
                if next(task):
                    time.sleep(self.nap_seconds)
            except StopIteration as done:
                result: T = done.value
                return result


def _history_of(config: RunnerConfig, workspace: Workspace) -> History:
    runtime = config.runtime
    if runtime.releases:
        return ReleaseList(runtime.releases, runtime.branch)
    is_local = not config.has_remote_repository
    return Repository(workspace.mirror, runtime.repository, runtime.branch, is_local=is_local)


@contextmanager
def open_station(config: RunnerConfig) -> Iterator[Station]:
    """With the config's modules loaded."""
    with (
        environment_as(environment_with(config.scheduler.modules)),
        claim_workspace(config) as workspace,
    ):
        yield Station(config, workspace)
