"""Compares two commits by interleaved launches. A re-run adds nothing to the history."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.outcome import BatchOutcome, was_interrupted
from pgaswatch.batch.plan import BuiltCommit, Launch, Purpose
from pgaswatch.documents.runs import Commit
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import Comparison, JobResult, Suspect
from pgaswatch.measuring.builds.builder import Builder, FailedBuild, failure_of
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.scheduling.batches import require_measurements, require_no_setup_errors
from pgaswatch.measuring.scheduling.budget import spent_on
from pgaswatch.measuring.scheduling.planning import Planner, shuffled_rounds
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.measuring.workflows.selection import launches_for
from pgaswatch.statistics.constants import FEWEST_ROUNDS, MOST_ROUNDS, RISK
from pgaswatch.statistics.experiments.count_verdicts import FEWEST_COUNT_ROUNDS
from pgaswatch.statistics.experiments.coverage import Omission
from pgaswatch.statistics.experiments.intermittent import most_rounds
from pgaswatch.statistics.experiments.verdicts import summarize
from pgaswatch.system.text.progress import log

# Ten rounds of two commits settle most series.
TURNS_TO_COMPARE = 20


@dataclass(frozen=True)
class Rerun:
    context: RunnerContext
    name: str
    """Batches of this name that exist are resumed."""
    launches: Sequence[Launch]
    size: Size
    node_hours: float
    suspects: Sequence[Suspect] = ()
    metrics: Sequence[str] = ()
    most_rounds: int | None = None
    """By default, as many as the suspects need."""
    most_seconds: float | None = None
    """For a comparison's launches."""

    @property
    def counts(self) -> bool:
        return all(launch.counts for launch in self.launches)

    @property
    def node_hours_spent(self) -> float:
        return spent_on(self.context.batches.named(f"{self.name}-*"))

    def focused_on(self, moved: Comparison) -> "Rerun":
        launches = launches_for([moved.series], self.launches, self.context.config)
        return replace(self, suspects=[moved.as_suspect()], launches=launches, metrics=())

    def compare(self, base: Commit, head: Commit, label: str = "compare") -> JobResult:
        """Two comparisons of one re-run need different labels."""
        history = self.context.history
        base_name, head_name = history.name_of(base), history.name_of(head)
        name, folders = self._uninterrupted(f"{self.name}-{label}")
        if not folders:
            old, new = self.build([base, head])
            if isinstance(history, ReleaseList):
                failures = {base_name: failure_of(old), head_name: failure_of(new)}
                require_no_setup_errors({name: why for name, why in failures.items() if why})
            if failure := failure_of(old):
                raise PgaswatchError(
                    f"nothing to compare with: {base_name} does not build: {failure}"
                )
            if failure := failure_of(new):
                summary = f"{head_name} does not build: {failure}"
                return JobResult(verdict="broke", summary=summary, base=base.hash, head=head.hash)
            if not (differing := self.differing(old, new)):
                summary = (
                    f"{head_name} against {base_name}: no code that the suite runs has changed."
                )
                return JobResult(
                    verdict="unchanged", summary=summary, base=base.hash, head=head.hash
                )
            if same := sorted({each.benchmark for each in self.launches if each not in differing}):
                log(f"not launching {', '.join(same)}: the code is the same")
            narrowed = replace(self, launches=differing)
            folders = narrowed.create(name, "compare", [old, new], TURNS_TO_COMPARE)
        return self.judge(folders, base, head, (base_name, head_name))

    def judge(
        self, folders: Sequence[BatchFolder], base: Commit, head: Commit, names: tuple[str, str]
    ) -> JobResult:
        outcomes = self.context.run_batches(folders)
        self._require_results(folders, outcomes)
        comparisons: list[Comparison] = []
        omitted = Counter[Omission]()
        for folder, outcome in zip(folders, outcomes, strict=True):
            experiment = folder.plan.comparison()
            comparisons += experiment.comparisons(outcome.observations)
            omitted += experiment.omissions(outcome.observations)
        return summarize(
            comparisons,
            base.hash,
            head.hash,
            of_suspects=bool(self.suspects),
            fewest=FEWEST_COUNT_ROUNDS if self.counts else FEWEST_ROUNDS,
            names=names,
            omitted=omitted,
        )

    def differing(
        self, one: BuiltCommit | FailedBuild, other: BuiltCommit | FailedBuild
    ) -> list[Launch]:
        """The launches that could tell two builds apart. All of them for a commit and itself."""
        if not (isinstance(one, BuiltCommit) and isinstance(other, BuiltCommit)):
            return list(self.launches)
        skips = self.context.config.suite.skip_same_code and one.commit.hash != other.commit.hash
        return [
            each
            for each in self.launches
            if not (skips and one.has_same_code(other, each.benchmark))
        ]

    @property
    def builder(self) -> Builder:
        builder = self.context.builder.for_reruns({launch.benchmark for launch in self.launches})
        return builder.for_counting() if self.counts else builder

    def build(
        self, commits: Sequence[Commit], *, skips: bool = False
    ) -> list[BuiltCommit | FailedBuild]:
        return self.context.build(commits, self.builder, skips=skips)

    def create(
        self, name: str, purpose: Purpose, builds: Sequence[BuiltCommit | FailedBuild], turns: int
    ) -> list[BatchFolder]:
        context = self.context
        built = [build for build in builds if isinstance(build, BuiltCommit)]
        hours_left = self.node_hours - self.node_hours_spent
        planner = Planner(context.config, context.durations, self.size, hours_left)
        rounds = self.most_rounds or most_rounds(self.suspects)
        turns *= math.ceil(rounds / MOST_ROUNDS)
        plans = planner.experiments(purpose, built, self.launches, turns)
        expected = max(sum(plan.expected_seconds for plan in plans), 1e-9)
        for plan in plans:
            plan.suspects, plan.risk = list(self.suspects), RISK / len(plans)
            plan.metrics, plan.most_rounds = list(self.metrics), rounds
            is_ranked = purpose == "rank"
            plan.order = shuffled_rounds(len(built), rounds) if is_ranked else [*range(len(built))]
            if self.most_seconds and purpose in ("compare", "rank"):
                share = self.most_seconds * plan.expected_seconds / expected
                plan.limit_seconds = max(min(plan.limit_seconds or share, share), 0.001)
        return context.batches.create(name, plans)

    def _uninterrupted(self, first_name: str) -> tuple[str, list[BatchFolder]]:
        """A comparison that was interrupted begins again, since its launches belong together."""
        for attempt in count():
            name = f"{first_name}-{attempt}" if attempt else first_name
            folders = self.context.batches.named(name)
            if not any(map(was_interrupted, folders)):
                break
        return name, folders

    def _require_results(
        self, folders: Sequence[BatchFolder], outcomes: Sequence[BatchOutcome]
    ) -> None:
        results = [
            result for outcome in outcomes for _, each in outcome.observations for result in each
        ]
        is_whole = not any(outcome.cut_short for outcome in outcomes)
        has_worked = all(result.status == "ok" for result in results)
        metrics = {result.metric for result in results}
        if self.metrics and is_whole and has_worked and metrics.isdisjoint(self.metrics):
            raise InputError(f"--metric: no series has the metric {' or '.join(self.metrics)}")
        require_measurements(folders, outcomes)
        if results and all(result.status == "unsupported" for result in results):
            raise PgaswatchError(f"nothing to compare: {results[0].message}")
