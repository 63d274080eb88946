"""One pass over the commits that nobody has measured yet."""

import time

from pgaswatch.agent.choosing import across_branches
from pgaswatch.client import Client
from pgaswatch.documents import Commit, label_hash
from pgaswatch.errors import InputError
from pgaswatch.job_documents import Reservation, Worker
from pgaswatch.progress import say
from pgaswatch.runner.batches import Task, require_no_setup_errors
from pgaswatch.runner.budget import NIGHTLY_SHARE, left_today
from pgaswatch.runner.releases import ReleaseList
from pgaswatch.runner.station import Station
from pgaswatch.runner.sweeping import Sweep, finish_sweeps, sweep

# Enough for the detector to know a series' noise on the first morning.
_COMMITS_TO_START_WITH = 10
# A pass's results wait for its end, and a new tip waits for the next pass.
_COMMITS_A_PASS = 16


class Nightly:
    def __init__(self, station: Station, client: Client, worker: Worker) -> None:
        self._station, self._client, self._worker = station, client, worker
        self._last_remark = ""
        # Releases that did not start. Each new try would launch their neighbours again.
        self._unusable: set[str] = set()
        self._errors: dict[str, str] = {}

    def attempt(self) -> Task[bool]:
        """Returns whether there was anything to do."""
        station = self._station
        if left_behind := station.batches.unfinished("sweep-*"):
            say(f"taking up {len(left_behind)} batches that were started earlier")
            yield from finish_sweeps(station, left_behind)
        station.history.fetch()
        # The server hears of all that we have measured before it is asked what is missing.
        delivered = self._deliver()

        started, hours = time.time(), self._node_hours_left()
        commits = self._reserve(Sweep.of_everything(station.config), hours)
        if commits:
            wanted = Sweep.of_everything(station.config, hours)
            measured = yield from sweep(station, commits, wanted)
            station.tidy(started)
            self._deliver()
            self._unusable.update(map(label_hash, measured.setup_errors))
            self._errors |= measured.setup_errors
            return True
        # Only now, so that one release's set-up holds up no other.
        errors, self._errors = self._errors, {}
        require_no_setup_errors(errors)
        return delivered

    def _deliver(self) -> bool:
        station = self._station
        station.announce(self._client, self._side_branches())
        if waiting := station.spool.waiting():
            station.spool.upload(self._client)
        return bool(waiting)

    def _reserve(self, wanted: Sweep, node_hours: float) -> list[Commit]:
        lines = self._lines()
        # Ours count even if the server rejected their runs: measuring them again would never end.
        measured = {*self._ask_for([])[1], *self._station.batches.measured_commits()}
        taken = measured | self._unusable
        missing = across_branches([[it.hash for it in line] for line in lines], taken)
        if not missing:
            self._remark("every commit is measured")
            return []
        if not (affordable := self._commits_affordable(wanted, node_hours)):
            self._remark(f"{len(missing)} commits wait for tomorrow's node-hours")
            return []
        granted, _ = self._ask_for(missing[:affordable])
        self._last_remark = ""
        # Oldest first, which suits an incremental build.
        commits = list(
            {it.hash: it for line in lines for it in line if it.hash in granted}.values()
        )
        if isinstance(history := self._station.history, ReleaseList):
            return history.with_measured_neighbours(commits, measured)
        return commits

    def _ask_for(self, commits: list[str]) -> tuple[list[str], list[str]]:
        wish = Reservation(**self._worker.model_dump(), commits=commits)
        coverage = self._client.reserve(self._station.config.project, wish)
        return coverage.granted, coverage.taken

    def _lines(self) -> list[list[Commit]]:
        history, agent = self._station.history, self._station.config.agent
        main = history.graph(history.branch).commits
        if agent.since:
            floor = history.commit(agent.since)
        else:
            floor = history.oldest_to_measure(_COMMITS_TO_START_WITH * agent.every)
        lines = [[floor, *history.since(floor, history.branch)][:: agent.every]]
        for branch in self._side_branches():
            own = history.since(main[-1], branch)
            lines.append(
                [it for it in own[:: agent.every] if it.committed_at >= floor.committed_at]
            )
        return lines

    def _side_branches(self) -> list[str]:
        history = self._station.history
        followed = history.branches_like(self._station.config.agent.branches)
        return [branch for branch in followed if branch != history.branch]

    def _node_hours_left(self) -> float:
        budget = self._station.config.budget
        kept_for_jobs = (1 - NIGHTLY_SHARE) * budget.node_hours_per_day
        return left_today(budget, self._station.batches) - kept_for_jobs

    def _commits_affordable(self, wanted: Sweep, node_hours: float) -> int:
        station = self._station
        each = wanted.node_hours_a_commit(station)
        a_day = NIGHTLY_SHARE * station.config.budget.node_hours_per_day
        if not station.durations.knows(wanted.launches, station.config.suite.size):
            # The estimate is only a guess, so one commit shows what the others will cost.
            return int(node_hours >= min(each, a_day / 2))
        if each > a_day:
            raise InputError(
                f"one commit takes about {each:.2g} node-hours, and budget.node_hours_per_day "
                f"leaves {a_day:.2g} for new commits; raise it, or measure fewer families or ranks"
            )
        return min(int(max(node_hours, 0) / max(each, 1e-9)), _COMMITS_A_PASS)

    def _remark(self, line: str) -> None:
        """Once, or an idle year would fill the log."""
        if line != self._last_remark:
            say(f"{self._worker.config}: {line}")
        self._last_remark = line
