"""The steps of `pgaswatch run` and `pgaswatch upload`, in order."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pgaswatch.client import Client, UnreachableError
from pgaswatch.errors import PgaswatchError
from pgaswatch.progress import say
from pgaswatch.runner.batches import require_no_setup_errors
from pgaswatch.runner.measured import commits_to_run
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import Station, open_station
from pgaswatch.runner.sweeping import Sweep, sweep


@dataclass
class Tally:
    """How many of a commit's results had each status."""

    revision: str
    """A commit's hash, or a release's name."""
    statuses: Counter[str] = field(default_factory=Counter)


def measure_revisions(config: RunnerConfig, revisions: Sequence[str], upload: bool) -> list[Tally]:
    with open_station(config) as station:
        station.require_build_tools()
        station.history.fetch()
        station.batches.collect_ended()
        client = Client.from_environment() if upload else None
        commits = commits_to_run(station, revisions, client)
        branches = [station.history.branch_of(commit) for commit in commits]
        if client:
            # Now, so that a wrong token costs no node-hours.
            try:
                station.announce(client, branches)
            except UnreachableError as error:
                say(f"{error}; measuring anyway")

        started, wanted = time.time(), Sweep.of_everything(config)
        with station.batches.cancelled_on_error(wanted.name):
            measured = station.finish(sweep(station, commits, wanted))
        station.tidy(started)

        if client:
            _deliver(station, client, branches)
        else:
            say(f"the runs wait in {station.spool.folder} for `pgaswatch upload`")
    require_no_setup_errors(measured.setup_errors)
    tallies = {
        commit.hash: Tally(commit.subject if config.runtime.releases else commit.hash)
        for commit in commits
    }
    for run in measured.runs:
        tallies[run.commit.hash].statuses.update(result.status for result in run.results)
    return list(tallies.values())


def upload_spooled(config: RunnerConfig) -> None:
    client = Client.from_environment()
    with open_station(config) as station:
        station.history.fetch()
        station.batches.collect_ended()
        _deliver(station, client, [])


def _deliver(station: Station, client: Client, branches: Sequence[str]) -> None:
    try:
        station.announce(client, branches)
        station.spool.upload(client)
    except UnreachableError as error:
        raise PgaswatchError(
            f"{error}; the runs wait in {station.spool.folder} for the next `run` or `upload`"
        ) from None
