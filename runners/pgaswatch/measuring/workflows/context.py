"""The parts that work for one config, and the steps that every command shares."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.machine_code.identity import fingerprints_of
from pgaswatch.batch.outcome import BatchOutcome
from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.suite.build import Program
from pgaswatch.client.http import Client
from pgaswatch.documents.runs import Commit
from pgaswatch.measuring.builds.builder import Builder, FailedBuild, History, failure_of
from pgaswatch.measuring.builds.cache import prune_builds
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.config.workspace import Workspace, claim_workspace
from pgaswatch.measuring.history.credentials import without_credentials
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.history.repository import NO_BRANCH, Repository
from pgaswatch.measuring.scheduling.batches import Batches
from pgaswatch.measuring.scheduling.durations import Durations
from pgaswatch.measuring.scheduling.ledger import Ledger
from pgaswatch.measuring.scheduling.spool import Spool
from pgaswatch.system.environment import Variables
from pgaswatch.system.interrupts import sleep
from pgaswatch.system.modules import module_variables
from pgaswatch.system.programs import require_compiler, require_program, require_recent_compiler
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.secrets import learn_secrets

# Only files are read this often. The scheduler is asked every `scheduler.poll_seconds`.
_LONGEST_POLL_SECONDS = 2.0

Wait = Callable[[float], None]
"""Sleeps for so many seconds. The agent's lets its other threads work meanwhile."""


class RunnerContext:
    def __init__(
        self, config: RunnerConfig, workspace: Workspace, env: Variables, wait: Wait
    ) -> None:
        """`env` loads the config's modules."""
        self.config, self.workspace, self.env, self.wait = config, workspace, env, wait
        self.history = _history_of(config, workspace, env)
        self.builder = Builder(config, workspace, self.history, env)
        self.spool = Spool(workspace.spool)
        self.durations = Durations(workspace.durations)
        self.ledger = Ledger(workspace.baselines / "ledger.json")
        self.batches = Batches(config, workspace, self.spool, self.durations, env)
        self.poll_seconds = min(config.scheduler.poll_seconds, _LONGEST_POLL_SECONDS)
        self._project_exists = False
        self._last_built: Sequence[Commit] = ()
        self._uploaded_heads: dict[str, str] = {}

    @property
    def build_env(self) -> Variables:
        return {**self.env, **self.config.environment}

    def require_build_tools(self) -> list[Path]:
        """Checked first, so that a missing tool is not recorded as a commit's failure."""
        compiler = require_compiler(self.env)
        if self.config.suite.all_families:
            require_recent_compiler(self.build_env)
        return (
            [compiler, require_program("cmake", self.env)]
            if self.config.suite.all_families
            else [compiler]
        )

    def build(
        self, commits: Sequence[Commit], builder: Builder | None = None, *, skips: bool = False
    ) -> list[BuiltCommit | FailedBuild]:
        """With `skips`, a commit that does not build is of no interest, and gets one line."""
        self.require_build_tools()
        builds = []
        for number, commit in enumerate(commits, start=1):
            # A re-run asks for the same builds at each of its steps.
            if not (builder and commits == self._last_built):
                log(f"[build {number}/{len(commits)}] {self.history.title_of(commit)}")
            builds.append((builder or self.builder).build(commit))
            if skips and (failure := failure_of(builds[-1])):
                log(f"skipped {self.history.name_of(commit)}: {failure.splitlines()[0]}")
            elif isinstance(build := builds[-1], FailedBuild):
                log(build.message)
            # Installed releases all differ, and their prefixes may be large.
            elif isinstance(self.history, Repository):
                for each in (*build.by_config.values(), build):
                    own = [program for program in each.all_programs if isinstance(program, Program)]
                    each.fingerprints = fingerprints_of(
                        own, commit.hash, each.dependencies, self.build_env
                    )
            # A job need not wait for the remaining builds.
            self.wait(0)
        self._last_built = commits
        return builds

    def run_batches(self, folders: Sequence[BatchFolder]) -> list[BatchOutcome]:
        return self.batches.run(folders, lambda: self.wait(self.poll_seconds))

    def under(self, config: RunnerConfig) -> "RunnerContext":
        """The same parts, for one of the config's settings."""
        other = copy(self)
        other.config, other.builder = config, self.builder.under(config)
        return other

    def waiting_with(self, wait: Wait) -> "RunnerContext":
        """The same parts, with another way to wait."""
        other = copy(self)
        other.wait = wait
        return other

    def ensure_project(self, client: Client) -> None:
        """Creates the project if it is new."""
        if not self._project_exists:
            project, main = self.config.project, self.history.branch
            if client.create_project(project, main):
                log(f"created the project {project}, with main branch {main}")
            self._project_exists = True

    def upload_graphs(self, client: Client, branches: Sequence[str] = ()) -> None:
        """Tells the server of the project, and of each branch that has moved since we last did."""
        project, main = self.config.project, self.history.branch
        self.ensure_project(client)
        for branch in sorted({main, *branches} - {NO_BRANCH}):
            graph = self.history.graph(branch)
            if self._uploaded_heads.get(branch) != graph.head:
                client.upload_graph(project, graph)
                # Only the server knows which side of a merge the branch was measured on.
                self.history.follow(branch, client.history(project, branch))
                self._uploaded_heads[branch] = graph.head

    def prune(self, busy_since: float) -> None:
        """Builds used after that time may belong to a plan that is still being made."""
        needed: list[Path] = [
            program.path if isinstance(program, Program) else program.output
            for folder in self.batches.unfinished()
            for program in folder.plan.all_programs
        ]
        limit = self.config.runtime.cache_gigabytes * 1e9
        prune_builds(self.workspace.builds, limit, needed, busy_since)
        self.batches.remove_old()


def _history_of(config: RunnerConfig, workspace: Workspace, env: Variables) -> History:
    runtime = config.runtime
    if runtime.releases:
        return ReleaseList(runtime.releases, runtime.branch)
    is_local = not config.has_remote_repository
    url, sign_in = without_credentials(runtime.repository)
    env = {**env, **config.whole.environment, **sign_in}
    return Repository(workspace.mirror, url, runtime.branch, is_local=is_local, env=env)


@contextmanager
def open_context(config: RunnerConfig, wait: Wait = sleep) -> Iterator[RunnerContext]:
    env = module_variables(config.scheduler.modules)
    for each in (config, config.whole, *config.whole.configs):
        learn_secrets(each.environment, each.scripts, env)
    with claim_workspace(config) as workspace:
        yield RunnerContext(config, workspace, env, wait)
