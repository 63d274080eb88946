"""Limits a job to the runner's own config: a job can only select from what that offers."""

from pgaswatch.batch.plan import Launch
from pgaswatch.documents.runs import Commit
from pgaswatch.documents.sizes import SIZES, Size
from pgaswatch.errors import InputError
from pgaswatch.job_documents import JobRequest
from pgaswatch.measuring.builds.builder import History
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.selection import (
    as_configured,
    counted,
    launches_for,
    select_launches,
)


def allowed_commit(config: RunnerConfig, history: History, revision: str) -> Commit:
    """Building a commit runs its code, so it must be in a history that the operator trusts."""
    commit = history.commit(revision)
    if (allowed := config.agent.job_refs) is None:
        followed = [history.branch, *config.agent.branches]
        allowed = [*(f"refs/heads/{branch}" for branch in followed), "refs/tags/*"]
    if not history.is_reachable_from(commit, allowed):
        raise InputError(
            f"{history.name_of(commit)} is on no branch or tag that agent.job_refs allows"
            " (by default, the followed branches and the tags)"
        )
    return commit


def allowed_ends(
    config: RunnerConfig, history: History, request: JobRequest
) -> tuple[Commit, Commit]:
    """The job's head, after the commit with which it is fairly compared."""
    if (number := request.pull_request) is None:
        head = allowed_commit(config, history, request.head)
        base = allowed_commit(config, history, request.base or head.hash)
        return history.fork_point(base, head), head
    if not (config.agent.pull_requests and isinstance(history, Repository)):
        raise InputError("this runner builds no pull requests; see agent.pull_requests")
    target = allowed_commit(config, history, f"refs/heads/{request.base}")
    if not history.is_in_history_of(request.head, history.fetch_pull_request(number)):
        raise InputError(f"a force-push has removed {request.head[:7]}; ask again")
    if history.is_in_history_of(request.head, target):
        raise InputError(f"{request.head[:7]} is in {request.base} already")
    head = history.commit(request.head)
    return history.fork_point(target, head), head


def allowed_size(config: RunnerConfig, request: JobRequest) -> Size:
    largest = config.suite.size
    if request.size and SIZES.index(request.size) > SIZES.index(largest):
        raise InputError(f"size: this runner goes no larger than {largest}")
    return request.size or largest


def allowed_launches(config: RunnerConfig, request: JobRequest) -> list[Launch]:
    chosen = select_launches(config, request.families, request.variants, request.ranks)
    if suspects := [suspect.series for suspect in request.suspects]:
        # A count runs outside any allocation, so a job cannot ask for more ranks.
        allowed = [series for series in suspects if series.ranks == 1 or not series.is_count]
        chosen = launches_for(allowed, chosen, config)
    elif request.kind == "run":
        chosen = as_configured(chosen, config)
    elif "time" not in config.suite.measure:
        chosen = counted(chosen, config)
    if not chosen:
        raise InputError("no benchmark in this runner's config matches the job")
    return chosen
