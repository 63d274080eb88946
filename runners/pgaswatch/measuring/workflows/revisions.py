"""Which commits `pgaswatch run` takes."""

from collections.abc import Sequence
from contextlib import suppress

from pgaswatch.client.http import Client, UnreachableError
from pgaswatch.documents.runs import Commit
from pgaswatch.job_documents import Reservation
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.system.text.progress import log


def commits_to_run(
    context: RunnerContext, revisions: Sequence[str], client: Client | None
) -> list[Commit]:
    """With no revision: the branch's newest commit, or every release that is not yet measured."""
    history = context.history
    if revisions or not isinstance(history, ReleaseList):
        return history.resolve(revisions or ["HEAD"])
    measured = _measured(context, client)
    missing = [commit for commit in history.commits if commit.hash not in measured]
    commits = history.with_measured_neighbours(missing, measured)
    if not missing:
        log("every release is measured; name those to measure again")
    elif again := [commit.subject for commit in commits if commit not in missing]:
        log(f"also launching {', '.join(again)} again, as the baseline for what is new")
    return commits


def _measured(context: RunnerContext, client: Client | None) -> set[str]:
    """The server knows best. Without it, the batches of the last 30 days tell."""
    config, spooled = context.config, context.spool.commits()
    if client:
        questions = (
            Reservation(machine=config.machine, config=each.config, agent="run", commits=[])
            for each in config.configs
        )
        with suppress(UnreachableError):
            context.ensure_project(client)
            taken = (set(client.reserve(config.project, each).taken) for each in questions)
            return spooled | set.intersection(*taken)
    return spooled | context.batches.measured_commits()
