"""The steps of `pgaswatch run` and `pgaswatch upload`, in order."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pgaswatch.client.http import Client, UnreachableError
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.scheduling.batches import require_no_setup_errors
from pgaswatch.measuring.scheduling.interrupted import review_interrupted, settle_interrupted
from pgaswatch.measuring.workflows.commits import MeasurementRequest, measure_commits
from pgaswatch.measuring.workflows.context import RunnerContext, open_context
from pgaswatch.measuring.workflows.revisions import commits_to_run
from pgaswatch.system.text.progress import log


@dataclass
class StatusCounts:
    """How many of a commit's results had each status."""

    revision: str
    """A commit's hash, or a release's name."""
    statuses: Counter[str] = field(default_factory=Counter)
    same_code: list[str] = field(default_factory=list)
    """The benchmarks that were not launched."""


def measure_revisions(
    config: RunnerConfig, revisions: Sequence[str], upload: bool
) -> list[StatusCounts]:
    with open_context(config) as context:
        context.require_build_tools()
        context.history.fetch()
        context.batches.collect_ended()
        review_interrupted(config, context.batches, context.spool)
        client = Client.from_environment() if upload else None
        commits = commits_to_run(context, revisions, client)
        if client:
            # Now, so that a wrong token costs no node-hours.
            try:
                context.upload_graphs(client)
                # The server's history may have led a range along the other side of a merge.
                commits = context.history.resolve(revisions) or commits
                context.upload_graphs(client, _branches_of(context, commits))
            except UnreachableError as error:
                log(f"{error}; measuring anyway")

        started, wanted = time.time(), MeasurementRequest.of_everything(context)
        with context.batches.cancelled_on_error(wanted.name):
            measured = measure_commits(context, commits, wanted)
        context.prune(started)

        if client:
            _deliver(context, client, _branches_of(context, commits))
        else:
            log(f"the runs wait in {context.spool.folder} for `pgaswatch upload`")
    require_no_setup_errors(measured.setup_errors)
    counts = {
        commit.hash: StatusCounts(commit.subject if config.runtime.releases else commit.hash)
        for commit in commits
    }
    for run in (run for run in measured.runs if run.commit.hash in counts):
        counts[run.commit.hash].statuses.update(result.status for result in run.results)
        counts[run.commit.hash].same_code += [] if run.results else run.code
    return list(counts.values())


def _branches_of(context: RunnerContext, commits: Sequence[Commit]) -> list[str]:
    return [context.history.branch_of(commit) for commit in commits]


def upload_spooled(config: RunnerConfig, *, discard_interrupted: bool) -> None:
    with open_context(config) as context:
        context.history.fetch()
        context.batches.collect_ended()
        settle_interrupted(context.batches, context.spool, discard=discard_interrupted)
        _deliver(context, Client.from_environment(), [])


def _deliver(context: RunnerContext, client: Client, branches: Sequence[str]) -> None:
    try:
        context.upload_graphs(client, branches)
        context.spool.upload(client)
    except UnreachableError as error:
        raise PgaswatchError(
            f"{error}; the runs wait in {context.spool.folder} for the next `run` or `upload`"
        ) from None
