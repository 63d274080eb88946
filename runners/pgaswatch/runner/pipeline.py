"""The steps of `pgaswatch run`, in order."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pgaswatch.client import Client, UnreachableError
from pgaswatch.documents import Commit, Result
from pgaswatch.errors import PgaswatchError
from pgaswatch.programs import require_compiler, require_program
from pgaswatch.progress import say
from pgaswatch.runner.builds import Builder, FailedBuild
from pgaswatch.runner.config import RunnerConfig
from pgaswatch.runner.measure import Candidate, Measurer
from pgaswatch.runner.repository import NO_BRANCH, Repository
from pgaswatch.runner.spool import Spool
from pgaswatch.runner.workspace import Workspace, claim_workspace


@dataclass
class Tally:
    """How many of a commit's results had each status."""

    commit: Commit
    statuses: Counter[str] = field(default_factory=Counter)


def measure_revisions(config: RunnerConfig, revisions: Sequence[str], upload: bool) -> list[Tally]:
    require_compiler()
    require_program("cmake")
    with claim_workspace(config) as workspace:
        repository = _fetched_repository(config, workspace)
        commits = repository.resolve(revisions)
        branches = {commit.hash: repository.branch_of(commit) for commit in commits}
        client = Client.from_environment() if upload else None
        if client:
            # Now, so that a wrong token costs no node-hours.
            try:
                _announce(client, config, repository, set(branches.values()))
            except UnreachableError as error:
                say(f"{error}; measuring anyway")

        builder = Builder(config, workspace, repository)
        candidates = [
            _build(builder, commit, branches[commit.hash], f"[build {number}/{len(commits)}]")
            for number, commit in enumerate(commits, start=1)
        ]
        spool = Spool(workspace.spool)
        measurer = Measurer(config, workspace, spool, builder.build_controls())
        tallies = _measure_in_rounds(measurer, candidates, config.suite.launches)

        if client:
            _deliver(client, config, repository, set(branches.values()), spool)
        else:
            say(f"the runs wait in {spool.folder} for `pgaswatch upload`")
    return tallies


def upload_spooled(config: RunnerConfig) -> None:
    client = Client.from_environment()
    with claim_workspace(config) as workspace:
        repository = _fetched_repository(config, workspace)
        _deliver(client, config, repository, set(), Spool(workspace.spool))


def _fetched_repository(config: RunnerConfig, workspace: Workspace) -> Repository:
    repository = Repository(workspace.mirror, config.runtime.repository, config.runtime.branch)
    repository.fetch()
    return repository


def _announce(
    client: Client, config: RunnerConfig, repository: Repository, branches: set[str]
) -> None:
    if client.create_project(config.project, repository.branch):
        say(f"created the project {config.project}, with main branch {repository.branch}")
    for branch in sorted({repository.branch, *branches} - {NO_BRANCH}):
        client.upload_graph(config.project, repository.graph(branch))


def _deliver(
    client: Client, config: RunnerConfig, repository: Repository, branches: set[str], spool: Spool
) -> None:
    try:
        _announce(client, config, repository, branches)
        spool.upload(client)
    except UnreachableError as error:
        raise PgaswatchError(
            f"{error}; the runs wait in {spool.folder} for the next `run` or `upload`"
        ) from None


def _build(builder: Builder, commit: Commit, branch: str, counter: str) -> Candidate:
    say(f"{counter} {commit.hash[:7]} {commit.subject}")
    build = builder.build(commit)
    if isinstance(build, FailedBuild):
        say(build.message)
    return Candidate(commit, branch, build)


def _measure_in_rounds(measurer: Measurer, candidates: list[Candidate], rounds: int) -> list[Tally]:
    """Each round takes the commits in a new order, so a slow spell cannot pass for a step."""
    launchable = [candidate for candidate in candidates if candidate.can_launch]
    order = [candidate for candidate in candidates if not candidate.can_launch]
    for _ in range(rounds):
        order += random.sample(launchable, len(launchable))

    tallies = {candidate.commit.hash: Tally(candidate.commit) for candidate in candidates}
    for number, candidate in enumerate(order, start=1):
        started = time.monotonic()
        results = measurer.measure(candidate)
        statuses = Counter[str](result.status for result in results)
        tallies[candidate.commit.hash].statuses += statuses
        took = f"{describe_statuses(statuses)} in {time.monotonic() - started:.1f} s"
        say(f"[run {number}/{len(order)}] {candidate.commit.hash[:7]} {took}")
        _report_faults(results)
    return list(tallies.values())


def describe_statuses(statuses: Counter[str]) -> str:
    return ", ".join(f"{count} {status}" for status, count in statuses.most_common())


def _report_faults(results: list[Result]) -> None:
    causes = {
        (result.message or "").partition("\n")[0]: result
        for result in reversed(results)
        if result.status not in ("ok", "unsupported")
    }
    for cause, result in causes.items():
        say(f"  {result.benchmark} {result.variant}, ranks={result.ranks}: {cause}")
