"""Chooses the two commits of every comparison, and says why they are not those asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy.orm import Session

from pgaswatch_server.history.revisions import Ancestry, find_named, fork_point, resolve
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.reports.comparisons.launches import Selection
from pgaswatch_server.reports.comparisons.uploaded import Verdicts, comparing_jobs, verdicts_of


class End(NamedTuple):
    commit: Commit
    name: str
    """The release or branch by which it was asked for, or else its own short name."""


@dataclass(frozen=True)
class Chosen:
    base: Selection
    head: Selection
    notes: list[str]
    job_ids: list[int]
    in_turns: Verdicts
    """What those jobs found."""


class Ends:
    def __init__(
        self, session: Session, project: Project, base: str, head: str, *, merge_base: bool
    ) -> None:
        self._session, self.ancestry = session, Ancestry(session, project)
        self.base = _end(session, project, "base", base)
        self.head = _end(session, project, "head", head)
        old, new = self.base.commit, self.head.commit
        # Whoever upgrades between two releases gets all that differs, on either side of the fork.
        are_releases = all(find_named(session, project, end.name) for end in (self.base, self.head))
        fork = fork_point(session, old, new) if merge_base and not are_releases else old
        self.are_related, self.start = fork is not None, fork or old

    @cached_property
    def jobs(self) -> list[Job]:
        """Those that launched both in turns, oldest first."""
        return comparing_jobs(self._session, self.start, self.head.commit)

    @property
    def merge_base(self) -> str | None:
        return None if self.start is self.base.commit else self.start.hash

    @property
    def notes(self) -> list[str]:
        """What holds on every machine."""
        if not self.are_related:
            return ["The two have no known common ancestor, so a change may come from either side."]
        if self.merge_base:
            return [
                f"{self.base.name} has commits that {self.head.name} lacks, so the comparison "
                f"starts from their merge base, {self.start.short_name}."
            ]
        return []

    def on(self, of_base: SeriesFilter, of_head: SeriesFilter, *, nearest: bool) -> Chosen:
        """With `nearest`, a job's verdicts count, or else a measured ancestor can stand in."""
        is_whole_place = of_base == of_head == SeriesFilter(of_head.machine, of_head.config)
        jobs = [
            job
            for job in (self.jobs if nearest and is_whole_place else [])
            if (job.machine, job.config or "default") == (of_head.machine, of_head.config)
        ]
        asked = used = [self.start, self.head.commit]
        # A job compared these very commits, so no ancestor may stand in beside it.
        if nearest and not jobs:
            places = [(side.machine, side.config) for side in (of_base, of_head)]
            if self.start is self.head.commit:
                # Only the configs are to differ.
                used = 2 * [self.ancestry.nearest_measured(self.start, places)]
            else:
                used = [
                    self.ancestry.nearest_measured(commit, [place])
                    for commit, place in zip(asked, places, strict=True)
                ]
        notes = [
            f"{wanted.short_name} was not measured here, "
            f"so its ancestor {taken.short_name} is used."
            for wanted, taken in dict.fromkeys(zip(asked, used, strict=True))
            if wanted is not taken
        ]

        sides = Selection(used[0], of_base), Selection(used[1], of_head)
        return Chosen(*sides, notes, [job.id for job in jobs], verdicts_of(jobs))


def _end(session: Session, project: Project, field: str, revision: str) -> End:
    commit = resolve(session, project, field, revision)
    is_hash = commit.hash.startswith(revision.lower()) and revision != commit.name
    return End(commit, commit.short_name if is_hash else revision)
