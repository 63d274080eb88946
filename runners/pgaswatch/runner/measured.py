"""Which commits `pgaswatch run` takes."""

from collections.abc import Sequence
from contextlib import suppress

from pgaswatch.client import Client, UnreachableError
from pgaswatch.documents import Commit
from pgaswatch.job_documents import Reservation
from pgaswatch.progress import say
from pgaswatch.runner.releases import ReleaseList
from pgaswatch.runner.station import Station


def commits_to_run(
    station: Station, revisions: Sequence[str], client: Client | None
) -> list[Commit]:
    """With no revision: the branch's newest commit, or every release that is not yet measured."""
    history = station.history
    if revisions or not isinstance(history, ReleaseList):
        return history.resolve(revisions or ["HEAD"])
    measured = _measured(station, client)
    missing = [commit for commit in history.commits if commit.hash not in measured]
    commits = history.with_measured_neighbours(missing, measured)
    if not missing:
        say("every release is measured; name those to measure again")
    elif again := [commit.subject for commit in commits if commit not in missing]:
        say(f"also launching {', '.join(again)} again, as the baseline for what is new")
    return commits


def _measured(station: Station, client: Client | None) -> set[str]:
    """The server knows best. Without it, the batches of the last 30 days tell."""
    config, spooled = station.config, station.spool.commits()
    if client:
        asking = Reservation(machine=config.machine, config=config.config, agent="run", commits=[])
        with suppress(UnreachableError):
            station.introduce(client)
            return spooled | set(client.reserve(config.project, asking).taken)
    return spooled | station.batches.measured_commits()
