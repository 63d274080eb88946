"""Narrows a slowdown to a commit: along one line of descent, and then inside a guilty merge."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, pairwise

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.outcome import was_interrupted
from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.documents.profiles import Profile
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import JobResult, MergedCommits, Suspect
from pgaswatch.measuring.builds.builder import History, failure_of
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.scheduling.batches import require_measurements
from pgaswatch.measuring.workflows.ends import (
    accounts_for,
    compare_counts,
    compare_ends,
    compare_its_count,
    intermittent_fault,
    largest_change,
)
from pgaswatch.measuring.workflows.explaining import profile_of
from pgaswatch.measuring.workflows.probes import halving, weights_of
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.system.text.progress import log

_TURNS = 30
_SAME_CODE = "the code that it runs is the same at both ends"
# More would cost builds, and fewer would cost waits in the queue.
_COMMITS_AN_ALLOCATION = 7
_COMMITS_WITHOUT_A_QUEUE = 3
_QUICK_BUILD_SECONDS = 10


@dataclass
class _Range:
    """The step comes after `line[good]`, and no later than `line[bad]`."""

    line: list[Commit]
    good: int
    bad: int
    is_shown: bool
    """Whether launches have shown it between these ends. A merge's branch may not have it."""
    skipped: set[str] = field(default_factory=set)
    weights: dict[str, float] = field(default_factory=dict)
    trouble: str | None = None
    """Why it was not narrowed further."""

    @property
    def width(self) -> int:
        return self.bad - self.good

    @property
    def untried(self) -> list[Commit]:
        between = self.line[self.good + 1 : self.bad]
        return [commit for commit in between if commit.hash not in self.skipped]


def bisect(rerun: Rerun, base: Commit, head: Commit) -> JobResult:
    """Follows the first suspect's series, or with none the worst regression between the ends.

    `head` is the slower. If it is also the older, this finds the commit that made `base` faster.
    """
    if base.hash == head.hash:
        raise InputError("base and head are the same commit, so there is nothing to bisect")
    # Ends that are in no line of descent are refused before any launch.
    _line_between(rerun.context.history, base, head)
    if rerun.suspects:
        return _Bisection(rerun, base, head).run()
    ends = compare_ends(rerun, base, head)
    if not (found := _bisect_worst(rerun, ends, base, head)):
        return ends
    if _is_placed(found, rerun) or found.skipped or ends.comparisons[0].series.is_count:
        return found
    # A slowdown that timing cannot place may be plain in the counts.
    counts = compare_counts(rerun, base, head)
    by_count = counts and _bisect_worst(rerun, counts, base, head)
    return by_count if by_count and _is_placed(by_count, rerun) else found


def _line_between(history: History, one: Commit, other: Commit) -> list[Commit]:
    """Oldest first, with both."""
    with suppress(InputError):
        return [one, *history.descent(one, other)]
    return [other, *history.descent(other, one)]


def _is_placed(found: JobResult, rerun: Rerun) -> bool:
    """In one commit that is no merge."""
    if found.inside_merge:
        return found.inside_merge.count == 1
    is_merge = len(rerun.context.history.commit(found.bad_commit or found.head).parents) > 1
    return found.verdict == "found" and not is_merge


def _bisect_worst(rerun: Rerun, ends: JobResult, base: Commit, head: Commit) -> JobResult | None:
    if not (worst := largest_change(ends, "regression") or intermittent_fault(ends)):
        return None
    log(ends.summary)
    focused = rerun.focused_on(worst)
    counted = None if worst.intermittent else compare_its_count(focused, base, head)
    if counted and accounts_for(counted, worst):
        log(f"following its instruction count, which is {counted.describe()}")
        focused = rerun.focused_on(counted)
    found = _Bisection(focused, base, head).run()
    return found.model_copy(update={"comparisons": ends.comparisons})


class _Bisection:
    def __init__(self, rerun: Rerun, base: Commit, head: Commit) -> None:
        self._rerun, self._context, self._history = rerun, rerun.context, rerun.context.history
        self._line = _line_between(self._history, base, head)
        self._is_gain = self._line[0] == head

    def run(self) -> JobResult:
        line = self._line
        ranges = [_Range(line, 0, len(line) - 1, is_shown=True)]
        self._narrow(ranges[0])
        while inner := self._inside_merge(ranges):
            ranges.append(inner)
        return self._result(ranges)

    @property
    def _has_queue(self) -> bool:
        return self._context.config.scheduler.kind != "local" and not self._rerun.counts

    @cached_property
    def _are_builds_the_cost(self) -> bool:
        """Whether one build takes longer than the launches of a step, with no queue to wait in."""
        rerun = self._rerun
        a_build = min(map(rerun.builder.seconds_to_build, (self._line[0], self._line[-1])))
        a_step = _TURNS * self._context.durations.seconds(rerun.launches, rerun.size)
        # Counts cost no node-hours.
        least = max(0 if rerun.counts else a_step, _QUICK_BUILD_SECONDS)
        return a_build > least and not self._has_queue

    @cached_property
    def _profile(self) -> Profile | None:
        with suppress(PgaswatchError):
            return profile_of(self._rerun, self._line[0], self._line[-1])
        return None

    def _probes(self, within: _Range) -> list[Commit]:
        has_choice = len(within.untried) > 1 and self._are_builds_the_cost
        if not (has_choice and isinstance(self._history, Repository)):
            most = _COMMITS_AN_ALLOCATION if self._has_queue else _COMMITS_WITHOUT_A_QUEUE
            return _evenly_spaced(within.untried, most)
        within.weights = within.weights or weights_of(self._history, within.line, self._profile)
        return halving(
            within.line[within.good + 1 : within.bad + 1], within.untried, within.weights
        )

    def _inside_merge(self, outer: Sequence[_Range]) -> _Range | None:
        last = outer[-1]
        if last.width > 1 or isinstance(self._history, ReleaseList):
            return None
        known_good = [each.line[each.good] for each in outer]
        for line in self._history.merged_by(last.line[last.bad], known_good):
            log(f"looking at the {len(line) - 1} commits of {self._title(last.line[last.bad])}")
            inner = _Range(line, 0, len(line) - 1, is_shown=False)
            self._narrow(inner)
            if inner.is_shown:
                return inner
            last.trouble = None if inner.trouble == _SAME_CODE else inner.trouble
        return None

    def _narrow(self, within: _Range) -> None:
        """What it has learnt stays in `within`, however it ends."""
        while (within.untried or not within.is_shown) and not within.trouble:
            try:
                self._take_step(within)
            except PgaswatchError as error:
                if within.is_shown and within.width == len(within.line) - 1:
                    raise
                within.trouble = str(error).partition("\n")[0]

    def _take_step(self, within: _Range) -> None:
        good, bad = within.line[within.good], within.line[within.bad]
        tried = [good, *self._probes(within), bad]
        kind = "counts" if self._rerun.counts else "times"
        start = f"{self._rerun.name}-bisect-{kind}-{good.hash[:9]}-{bad.hash[:9]}"
        for attempt in count():
            name = f"{start}-{len(within.skipped)}-{attempt}"
            folders = self._context.batches.named(name)
            is_resumed = bool(folders) and was_interrupted(folders[0])
            if not (folders := folders or self._create(name, tried, within)):
                return
            if self._learn(folders[0], tried, within, may_be_empty=is_resumed):
                within.trouble = None if is_resumed else within.trouble
                return
            if not is_resumed:
                return
            within.trouble = None

    def _create(self, name: str, tried: list[Commit], within: _Range) -> list[BatchFolder]:
        """None if there is nothing to launch."""
        if self._rerun.node_hours_spent >= self._rerun.node_hours:
            within.trouble = "the job's node-hours ran out"
            return []
        builds = self._rerun.build(tried, skips=True)
        if failure_of(builds[0]) or failure_of(builds[-1]):
            raise PgaswatchError("an end of the range does not build")
        working = [each for each in builds if isinstance(each, BuiltCommit) and each.can_launch]
        within.skipped |= {each.hash for each in tried} - {each.commit.hash for each in working}
        if not self._rerun.differing(working[0], working[-1]):
            within.trouble = _SAME_CODE
            return []
        # A commit with the code of an end can be that end.
        while len(working) > 2 and not self._rerun.differing(*working[:2]):
            del working[0]
        while len(working) > 2 and not self._rerun.differing(*working[-2:]):
            del working[-1]
        hashes = [commit.hash for commit in within.line]
        within.good, within.bad = (hashes.index(working[end].commit.hash) for end in (0, -1))
        if len(working) == 2 and len(tried) > 2:
            return []
        later = [new for old, new in pairwise(working) if self._rerun.differing(old, new)]
        fastest_first = [working[0], *later][:: -1 if self._is_gain else 1]
        return self._rerun.create(name, "bisect", fastest_first, _TURNS)

    def _learn(
        self, folder: BatchFolder, tried: list[Commit], within: _Range, *, may_be_empty: bool
    ) -> bool:
        """Returns whether the batch narrowed the range."""
        [outcome] = self._context.run_batches([folder])
        if not may_be_empty:
            require_measurements([folder], [outcome])
        search, observations = folder.plan.bisection(), outcome.observations
        is_built = self._context.builder.is_built
        launched = [build.commit.hash for build in folder.plan.builds]
        if (ends := search.step(observations)) is None:
            within.trouble = outcome.cut_short or "no two neighbours differ clearly"
            ends = search.narrowed(observations)
        if ends or not may_be_empty:
            unlaunched = [commit for commit in tried if commit.hash not in launched]
            within.skipped |= {each.hash for each in unlaunched if not is_built(each)}
            within.skipped |= {launched[index] for index in search.untimed(observations)}
        if ends:
            hashes = [commit.hash for commit in within.line]
            within.good, within.bad = sorted(hashes.index(launched[index]) for index in ends)
            within.is_shown = True
            log(f"narrowed to {within.width} of {len(hashes) - 1}: {self._span(within)}")
        return ends is not None

    def _result(self, ranges: Sequence[_Range]) -> JobResult:
        outer, inner = ranges[0], ranges[-1]
        good, bad = inner.line[inner.good], inner.line[inner.bad]
        suspect = self._rerun.suspects[0]
        what = f"made {suspect.series.label()} {_symptom(suspect, self._is_gain)}"
        merge = f", merged by {self._title(outer.line[outer.bad])}," if inner is not outer else ""
        if outer.trouble == _SAME_CODE:
            raise PgaswatchError(f"there is nothing to bisect in {self._span(outer)}: {_SAME_CODE}")
        if inner.width > 1:
            kind = "releases" if isinstance(self._history, ReleaseList) else "commits"
            summary = (
                f"One of the {inner.width} {kind} in {self._span(inner)}{merge} {what}; "
                f"{inner.trouble or 'those between do not build or run'}."
            )
        elif inner.trouble:
            summary = f"{self._title(bad)}{merge} {what}; on the branch it merges, {inner.trouble}."
        else:
            summary = f"{self._title(bad)}{merge} {what}."
        return JobResult(
            verdict="found" if outer.width == 1 else "unclear",
            summary=summary,
            base=outer.line[0].hash,
            head=outer.line[-1].hash,
            good_commit=outer.line[outer.good].hash,
            bad_commit=outer.line[outer.bad].hash,
            inside_merge=MergedCommits(good=good, bad=bad, count=inner.width) if merge else None,
            skipped=[
                commit.hash
                for each in ranges
                for commit in each.line
                if commit.hash in each.skipped
            ],
        )

    def _span(self, within: _Range) -> str:
        ends = within.line[within.good], within.line[within.bad]
        return "..".join(self._history.name_of(commit) for commit in ends)

    def _title(self, commit: Commit) -> str:
        return self._history.title_of(commit)


def _symptom(suspect: Suspect, is_gain: bool) -> str:
    if suspect.intermittent and suspect.intermittent.slower_by:
        return "stop stalling" if is_gain else "stall"
    if suspect.intermittent:
        return "stop failing" if is_gain else "fail"
    if suspect.series.is_count:
        return "cheaper" if is_gain else "costlier"
    return "faster" if is_gain else "slower"


def _evenly_spaced(commits: Sequence[Commit], most: int) -> list[Commit]:
    if len(commits) <= most:
        return list(commits)
    return [commits[(len(commits) + 1) * step // (most + 1) - 1] for step in range(1, most + 1)]
