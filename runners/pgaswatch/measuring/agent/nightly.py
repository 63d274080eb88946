"""One pass over the commits that nobody has measured yet."""

import time

from pgaswatch.client.http import Client
from pgaswatch.documents.runs import Commit, label_hash
from pgaswatch.errors import InputError
from pgaswatch.job_documents import AgentIdentity, Reservation
from pgaswatch.measuring.agent.commit_selection import across_branches
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.scheduling.batches import MEASUREMENT_GROUP, require_no_setup_errors
from pgaswatch.measuring.scheduling.budget import NIGHTLY_SHARE, left_today
from pgaswatch.measuring.scheduling.interrupted import review_interrupted
from pgaswatch.measuring.workflows.commits import (
    MeasurementRequest,
    finish_batches,
    measure_commits,
)
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.system.text.progress import log

# Enough for the detector to know a series' noise on the first morning.
_COMMITS_TO_START_WITH = 10
# A pass's results wait for its end, and a new tip waits for the next pass.
_COMMITS_A_PASS = 16


class Nightly:
    def __init__(self, context: RunnerContext, client: Client, identity: AgentIdentity) -> None:
        self._context, self._client, self._identity = context, client, identity
        self._last_logged = ""
        # Releases that did not start. Each new try would launch their neighbours again.
        self._unusable: set[str] = set()
        self._errors: dict[str, str] = {}

    def attempt(self) -> bool:
        """Returns whether there was anything to do."""
        context = self._context
        if left_behind := context.batches.unfinished(f"{MEASUREMENT_GROUP}-*"):
            log(f"taking up {len(left_behind)} batches that were started earlier")
            finish_batches(context, left_behind)
        context.history.fetch()
        # Upload first, so that the server's list of measured commits includes ours.
        delivered = self._deliver()

        started, hours = time.time(), self._node_hours_left()
        commits = self._reserve(MeasurementRequest.of_everything(context), hours)
        if commits:
            wanted = MeasurementRequest.of_everything(context, hours)
            measured = measure_commits(context, commits, wanted)
            context.prune(started)
            self._deliver()
            self._unusable.update(map(label_hash, measured.setup_errors))
            self._errors |= measured.setup_errors
            return True
        # Only now, so that one release's set-up holds up no other.
        errors, self._errors = self._errors, {}
        require_no_setup_errors(errors)
        return delivered

    def _deliver(self) -> bool:
        context = self._context
        context.upload_graphs(self._client, self._side_branches())
        review_interrupted(context.config, context.batches, context.spool)
        if waiting := context.spool.waiting():
            context.spool.upload(self._client)
        return bool(waiting)

    def _reserve(self, wanted: MeasurementRequest, node_hours: float) -> list[Commit]:
        lines = self._lines()
        # Ours count even if the server rejected their runs: measuring them again would never end.
        measured = {*self._ask_for([])[1], *self._context.batches.measured_commits()}
        taken = measured | self._unusable | self._context.ledger.unlaunched()
        missing = across_branches([[commit.hash for commit in line] for line in lines], taken)
        if not missing:
            self._log_once("every commit is measured")
            return []
        if not (affordable := self._commits_affordable(wanted, node_hours)):
            self._log_once(f"{len(missing)} commits wait for tomorrow's node-hours")
            return []
        granted, _ = self._ask_for(missing[:affordable])
        self._last_logged = ""
        # Oldest first, which suits an incremental build.
        commits = list(
            {
                commit.hash: commit for line in lines for commit in line if commit.hash in granted
            }.values()
        )
        if isinstance(history := self._context.history, ReleaseList):
            return history.with_measured_neighbours(commits, measured)
        return commits

    def _ask_for(self, commits: list[str]) -> tuple[list[str], list[str]]:
        """Settings are measured together, so a new one begins with the next new commit."""
        config, taken = self._context.config, list[str]()
        for each in config.configs:
            identity = self._identity.model_dump() | {"config": each.config}
            coverage = self._client.reserve(
                config.project, Reservation(**identity, commits=commits)
            )
            commits, taken = coverage.granted, taken + coverage.taken
        return commits, taken

    def _lines(self) -> list[list[Commit]]:
        history, agent = self._context.history, self._context.config.agent
        tip = history.commit(history.graph(history.branch).head)
        if agent.since:
            floor = history.commit(agent.since)
        else:
            floor = history.oldest_to_measure(_COMMITS_TO_START_WITH * agent.every)
        lines = [[floor, *history.since(floor, history.branch)][:: agent.every]]
        for branch in self._side_branches():
            own = history.since(tip, branch)
            lines.append(
                [
                    commit
                    for commit in own[:: agent.every]
                    if commit.committed_at >= floor.committed_at
                ]
            )
        return lines

    def _side_branches(self) -> list[str]:
        history = self._context.history
        followed = history.branches_like(self._context.config.agent.branches)
        return [branch for branch in followed if branch != history.branch]

    def _node_hours_left(self) -> float:
        budget = self._context.config.budget
        kept_for_jobs = (1 - NIGHTLY_SHARE) * budget.node_hours_per_day
        return left_today(budget, self._context.batches) - kept_for_jobs

    def _commits_affordable(self, wanted: MeasurementRequest, node_hours: float) -> int:
        context = self._context
        each = wanted.node_hours_a_commit(context)
        a_day = NIGHTLY_SHARE * context.config.budget.node_hours_per_day
        if not context.durations.knows(wanted.launches, context.config.suite.size):
            # The estimate is only a guess, so one commit shows what the others will cost.
            return int(node_hours >= min(each, a_day / 2))
        if each > a_day:
            raise InputError(
                f"one commit takes about {each:.2g} node-hours, and budget.node_hours_per_day "
                f"leaves {a_day:.2g} for new commits; raise it, or measure fewer families or ranks"
            )
        return min(int(max(node_hours, 0) / max(each, 1e-9)), _COMMITS_A_PASS)

    def _log_once(self, line: str) -> None:
        """Not twice in a row, so that an idle agent does not fill the log."""
        if line != self._last_logged:
            log(f"{self._identity.config}: {line}")
        self._last_logged = line
