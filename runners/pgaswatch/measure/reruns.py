"""Compares and bisects by interleaved launches. These judge commits, and add nothing to history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import BuiltCommit, Launch, Plan, Purpose
from pgaswatch.builds.builder import FailedBuild, failure_of
from pgaswatch.documents import Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.experiments.comparison import FALSE_ALARM_RISK
from pgaswatch.experiments.coverage import Omission
from pgaswatch.experiments.verdicts import summarize
from pgaswatch.history.releases import ReleaseList
from pgaswatch.job_documents import Comparison, JobResult, Suspect
from pgaswatch.measure.context import RunnerContext
from pgaswatch.scheduling.batches import require_measurements, require_no_setup_errors
from pgaswatch.scheduling.budget import spent_on
from pgaswatch.scheduling.planning import Planner
from pgaswatch.sizes import Size

# Ten rounds of two commits settle most series.
_TURNS_TO_COMPARE = 20
_TURNS_TO_BISECT = 30
# More would cost builds, and fewer would cost waits in the queue.
_COMMITS_AN_ALLOCATION = 7


@dataclass(frozen=True)
class Rerun:
    context: RunnerContext
    name: str
    """Batches of this name that exist are resumed."""
    launches: Sequence[Launch]
    size: Size
    node_hours: float
    suspects: Sequence[Suspect] = ()

    def compare(self, base: Commit, head: Commit) -> JobResult:
        name, history = f"{self.name}-compare", self.context.history
        base_name, head_name = history.name_of(base), history.name_of(head)
        if not (folders := self.context.batches.named(name)):
            old, new = self.context.build([base, head])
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
            folders = self._create(name, "compare", [old, new], _TURNS_TO_COMPARE)
        outcomes = self.context.run_batches(folders)
        require_measurements(folders, outcomes)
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
            names=(base_name, head_name),
            omitted=omitted,
        )

    def bisect(self, base: Commit, head: Commit) -> JobResult:
        """Looks for the step in the first suspect's series."""
        line = [base, *self.context.history.resolve([f"{base.hash}..{head.hash}"])]
        hashes = [commit.hash for commit in line]
        good, bad, skipped = 0, len(line) - 1, set[str]()
        trouble = None
        while between := [commit for commit in line[good + 1 : bad] if commit.hash not in skipped]:
            tried = [line[good], *_evenly_spaced(between, _COMMITS_AN_ALLOCATION), line[bad]]
            name = f"{self.name}-bisect-{good}-{bad}-{len(skipped)}"
            if not (folders := self.context.batches.named(name)):
                if self._node_hours_left() <= 0:
                    trouble = "the job's node-hours ran out"
                    break
                builds = self.context.build(tried)
                working = [build for build in builds if not failure_of(build)]
                if failure_of(builds[0]) or failure_of(builds[-1]):
                    raise PgaswatchError("an end of the range does not build")
                if len(working) == 2:
                    skipped |= {commit.hash for commit in tried[1:-1]}
                    continue
                folders = self._create(name, "bisect", working, _TURNS_TO_BISECT)
            [outcome] = self.context.run_batches(folders)
            require_measurements(folders, [outcome])
            search, launched = folders[0].plan.bisection(), _hashes_in(folders[0].plan)
            skipped |= {commit.hash for commit in tried if commit.hash not in launched}
            skipped |= {launched[index] for index in search.untimed(outcome.observations)}
            if (step := search.step(outcome.observations)) is None:
                trouble = outcome.cut_short or "no two neighbours differ clearly"
                break
            good, bad = (hashes.index(launched[index]) for index in step)
        return self._bisection(line, good, bad, skipped, trouble)

    def _bisection(
        self, line: list[Commit], good: int, bad: int, skipped: set[str], trouble: str | None
    ) -> JobResult:
        history = self.context.history
        label, guilty = self.suspects[0].series.label(), line[bad]
        if bad == good + 1:
            summary = f"{history.title_of(guilty)} made {label} slower."
        else:
            kind = "releases" if isinstance(history, ReleaseList) else "commits"
            span = f"{history.name_of(line[good])}..{history.name_of(guilty)}"
            summary = (
                f"One of the {bad - good} {kind} in {span} made "
                f"{label} slower; {trouble or 'those between do not build or run'}."
            )
        return JobResult(
            verdict="found" if bad == good + 1 else "unclear",
            summary=summary,
            base=line[0].hash,
            head=line[-1].hash,
            good_commit=line[good].hash,
            bad_commit=guilty.hash,
            skipped=[commit.hash for commit in line if commit.hash in skipped],
        )

    def _node_hours_left(self) -> float:
        return self.node_hours - spent_on(self.context.batches.named(f"{self.name}-*"))

    def _create(
        self, name: str, purpose: Purpose, builds: Sequence[BuiltCommit | FailedBuild], turns: int
    ) -> list[BatchFolder]:
        context = self.context
        built = [build for build in builds if isinstance(build, BuiltCommit)]
        planner = Planner(context.config, context.durations, self.size, self._node_hours_left())
        plans = planner.experiments(purpose, built, self.launches, turns)
        for plan in plans:
            plan.suspects, plan.risk = list(self.suspects), FALSE_ALARM_RISK / len(plans)
        return context.batches.create(name, plans)


def _hashes_in(plan: Plan) -> list[str]:
    return [build.commit.hash for build in plan.builds]


def _evenly_spaced(commits: Sequence[Commit], most: int) -> list[Commit]:
    if len(commits) <= most:
        return list(commits)
    return [commits[(len(commits) + 1) * step // (most + 1) - 1] for step in range(1, most + 1)]
