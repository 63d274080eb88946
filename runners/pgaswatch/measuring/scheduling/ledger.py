"""Which code each commit had, so that a batch launches only what is new, beside what is known."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.documents.runs import Commit, Result, Run
from pgaswatch.measuring.config.fingerprint import digest
from pgaswatch.system.disk import write_atomically

# One in so many commits with the same code is launched all the same, to show the error rate.
TRIAL_EVERY = 20
_KEPT_COMMITS = 1_000


class _Entry(BaseModel):
    code: str | None
    """With the settings and the launches. None if other commits may not rely on its timings."""
    measured_at: str
    """The commit that was launched: this one, or one with the same code."""


class _Stored(BaseModel):
    commits: dict[str, dict[str, _Entry]] = {}
    """By hash and benchmark, in the order of their arrival."""
    since_trial: int = 0


@dataclass
class Choice:
    new: list[BuiltCommit] = field(default_factory=list)
    """Copies, which leave out the benchmarks that have the same code as a neighbour's."""
    anchors: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The measured neighbours' hashes, each with the benchmarks for which it is one."""
    stored: _Stored = field(default_factory=_Stored)


class Ledger:
    """Losing its file only costs some launches."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def unlaunched(self) -> set[str]:
        return {
            commit
            for commit, entries in self._read().commits.items()
            if entries and all(entry.measured_at != commit for entry in entries.values())
        }

    def choose(
        self,
        builds: Sequence[BuiltCommit],
        setups: Mapping[str, str],
        line_through: Callable[[Commit], list[str]],
        *,
        skips: bool,
    ) -> Choice:
        """`setups` has, for each benchmark, a digest of how it is launched."""
        choice = Choice(stored=self._read())
        lines = {build.commit.hash: line_through(build.commit) for build in builds}
        # Ancestors first, so that of several commits with one code the oldest is launched.
        for build in sorted(builds, key=lambda each: _place(each, lines[each.commit.hash])):
            _decide(choice, build, setups, lines[build.commit.hash], skips)
        order = list(lines)
        choice.new.sort(key=lambda build: order.index(build.commit.hash))
        for build in choice.new:
            choice.anchors[build.commit.hash] &= set(build.left_out)
        choice.anchors = {commit: own for commit, own in choice.anchors.items() if own}
        return choice

    def learn(self, choice: Choice, runs: Sequence[Run], is_whole: bool) -> None:
        """What failed, was disturbed or was cut short is launched again with the next commit."""
        results: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
        for run in runs:
            for result in run.results:
                results[run.commit.hash, result.benchmark].append(result)
        new = {build.commit.hash: build for build in choice.new}
        for commit in new:
            entries = choice.stored.commits[commit]
            for benchmark, entry in list(entries.items()):
                twin, own = new.get(entry.measured_at), results[entry.measured_at, benchmark]
                was_planned = twin and benchmark not in twin.left_out
                if was_planned and not (is_whole and own and _are_sound(own)):
                    entries[benchmark] = _Entry(code=None, measured_at=entry.measured_at)
        choice.stored.commits = dict([*choice.stored.commits.items()][-_KEPT_COMMITS:])
        self._file.parent.mkdir(exist_ok=True)
        write_atomically(self._file, choice.stored.model_dump_json())

    def _read(self) -> _Stored:
        with suppress(FileNotFoundError, ValidationError):
            return _Stored.model_validate_json(self._file.read_bytes())
        return _Stored()


def _place(build: BuiltCommit, line: list[str]) -> int:
    return line.index(build.commit.hash)


def _decide(
    choice: Choice, build: BuiltCommit, setups: Mapping[str, str], line: list[str], skips: bool
) -> None:
    stored, commit, place = choice.stored, build.commit.hash, _place(build, line)
    earlier = stored.commits.pop(commit, {})
    entries, twins, neighbours = {}, {}, {}
    for benchmark, setup in setups.items():
        fingerprint = build.fingerprints.get(benchmark)
        code = fingerprint and digest(fingerprint.whole, setup)
        entries[benchmark] = _Entry(code=code, measured_at=commit)
        neighbours[benchmark] = [*_nearest(stored, benchmark, line[:place][::-1], line[place:])]
        # Whoever names a measured commit wants it measured again.
        is_again = benchmark in earlier and earlier[benchmark].measured_at == commit
        same = [each for each in neighbours[benchmark] if code and each.code == code]
        if same and skips and not is_again:
            twins[benchmark] = same[0]
    stored.since_trial += bool(twins)
    if stored.since_trial >= TRIAL_EVERY:
        stored.since_trial, twins = 0, {}
    stored.commits[commit] = entries | twins
    choice.new.append(build.model_copy(update={"left_out": sorted(twins)}))
    for benchmark in setups.keys() - twins.keys():
        for entry in neighbours[benchmark]:
            choice.anchors[entry.measured_at].add(benchmark)


def _nearest(stored: _Stored, benchmark: str, *directions: list[str]) -> Iterator[_Entry]:
    """Only a neighbour can stand for a commit. A return to older code must show as a step."""
    for commits in directions:
        known = (stored.commits.get(commit, {}).get(benchmark) for commit in commits)
        if entry := next(filter(None, known), None):
            yield entry


def _are_sound(results: Sequence[Result]) -> bool:
    timed = {result.series_key() for result in results if not result.disturbed}
    return all(
        result.status in ("ok", "unsupported") and result.series_key() in timed
        for result in results
        if not result.control
    )
