"""Finds the commit that an imported result belongs to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from functools import cached_property
from operator import attrgetter
from pathlib import Path

from pgaswatch.client.importing.readings import Origin
from pgaswatch.client.transfer.stored_project import StoredProject
from pgaswatch.documents.runs import DATED_LABEL, MAX_SUBJECT_LENGTH, Commit, label_hash
from pgaswatch.errors import InputError
from pgaswatch.system.git import GitError, commit_in, git_log
from pgaswatch.system.text.progress import log

_HASH = re.compile(r"[0-9a-fA-F]{7,64}")
_date, _hash = attrgetter("committed_at"), attrgetter("hash")
_UNDATED_STEP = timedelta(milliseconds=1)


def label_of(origin: Origin) -> str:
    return origin.commit or f"{DATED_LABEL}{origin.date:%Y-%m-%d %H:%M:%S}"


class ServerCommitResolver:
    """Without git, a commit is one that the server knows, or else a new one placed by its date."""

    def __init__(self, project: StoredProject, origins: Sequence[Origin], is_typed: bool) -> None:
        """`origins` are all that will be asked for. `is_typed` means that --commit names them."""
        self._project, self._is_typed = project, is_typed
        self._resolved: dict[str, Commit] = {}
        self._last_undated: dict[str, datetime] = {}
        # A commit has a date if any row gives one.
        self._dated = {label_of(own): own for own in reversed(origins) if own.date}

    @cached_property
    def _known(self) -> list[Commit]:
        return sorted(self._project.history(self._project.main_branch), key=_hash)

    def commit(self, origin: Origin, subject: str = "") -> Commit:
        label = label_of(origin)
        is_hash = _HASH.fullmatch(label) is not None
        # A version number or a date stands in for a commit, under a hash made from it.
        start = label.lower() if is_hash else label_hash(label)
        if named := self._project.names.get(label):
            start, is_hash = named, named != label_hash(label)
        if start not in self._resolved:
            first = bisect_left(self._known, start, key=_hash)
            known = [own for own in self._known[first : first + 2] if own.hash.startswith(start)]
            if len(known) > 1:
                raise InputError(f"more than one commit begins with {label!r}")
            self._resolved[start] = next(iter(known), None) or Commit(
                hash=start,
                committed_at=self._dated.get(label, origin).date or self._next_undated(origin),
                subject=(subject if is_hash else label)[:MAX_SUBJECT_LENGTH],
            )
        return self._resolved[start]

    def _next_undated(self, origin: Origin) -> datetime:
        branch = origin.branch or self._project.main_branch
        moment = (self._last_undated.get(branch) or self._before_undated(branch)) + _UNDATED_STEP
        # A fraction of a second is what marks it as made up.
        self._last_undated[branch] = moment if moment.microsecond else moment + _UNDATED_STEP
        return self._last_undated[branch]

    def _before_undated(self, branch: str) -> datetime:
        """Undated commits extend a history of undated ones, and go before any other."""
        project, advice = self._project, "give --date or --repository to place them"
        history = project.history(branch)
        undated = {run.commit for run in project.runs.values() if run.is_undated}
        dates = [commit.committed_at for commit in history if commit.hash not in undated]
        dates += [
            origin.date
            for origin in self._dated.values()
            if origin.date and (origin.branch or project.main_branch) == branch
        ]
        # With --commit, a nightly script adds to the history that it imported itself.
        tip = [commit.hash for commit in history[:1]]
        is_continued = bool(project.runs_at(tip)) and (self._is_typed or tip[0] in undated)
        if not dates or (is_continued and not project.heads[branch]):
            log(f"commits without a date go last, in the order given; {advice}")
            return max([datetime.now(timezone.utc), *map(_date, history)])
        log(f"commits without a date go before all others, in the order given; {advice}")
        oldest = min(dates)
        earlier = [commit.committed_at for commit in history if commit.committed_at < oldest]
        return max(earlier, default=oldest - timedelta(days=1))


class GitCommitResolver:
    """Git knows any revision, and what was newest on a date."""

    def __init__(
        self,
        checkout: Path,
        project: StoredProject,
        server: ServerCommitResolver,
        origins: Sequence[Origin],
    ) -> None:
        self._checkout, self._project, self._server = checkout, project, server
        try:
            self._history = sorted(git_log(checkout, "--first-parent", "HEAD"), key=_date)
        except GitError as error:
            raise InputError(f"--repository {checkout}: {error}") from None
        self._resolved = {commit.hash: commit for commit in git_log(checkout, "HEAD", "--all")}
        self._hashes = sorted(self._resolved)
        self._has_any = any(map(self._starting_with, {origin.commit or "" for origin in origins}))

    def _starting_with(self, start: str) -> list[str]:
        first = bisect_left(self._hashes, start) if _HASH.fullmatch(start) else len(self._hashes)
        return [own for own in self._hashes[first : first + 2] if own.startswith(start)]

    def commit(self, origin: Origin, subject: str = "") -> Commit:
        if origin.commit:
            if origin.commit not in self._resolved:
                self._resolved[origin.commit] = self._named(origin, origin.commit)
            return self._resolved[origin.commit]
        assert origin.date is not None
        older = bisect_right(self._history, origin.date, key=_date)
        if not older:
            raise InputError(f"{self._checkout} has no commit as old as {origin.date:%Y-%m-%d}")
        return self._history[older - 1]

    def _named(self, origin: Origin, revision: str) -> Commit:
        if len(found := self._starting_with(revision)) == 1:
            return self._resolved[found[0]]
        # In years of results, some commits are of branches that were deleted since.
        if self._has_any and not found and origin.date and re.fullmatch("[0-9a-f]{40}", revision):
            return self._server.commit(origin)
        try:
            return commit_in(self._checkout, revision)
        except InputError:
            # An installed release, or a commit that a force-push has taken from the checkout.
            if revision in self._project.names or self._project.runs_at([revision.lower()]):
                return self._server.commit(origin)
            raise
