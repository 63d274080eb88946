"""Finds the commit that an imported result belongs to."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta, timezone
from functools import cached_property
from pathlib import Path

from pgaswatch.documents import DATED_LABEL, MAX_SUBJECT_LENGTH, Commit, label_hash
from pgaswatch.errors import InputError
from pgaswatch.importing.source import Origin
from pgaswatch.system.git import GitError, commit_in, first_parent_log
from pgaswatch.text.progress import log

_HASH = re.compile(r"[0-9a-fA-F]{7,64}")


class GitCommitResolver:
    """Git knows any revision, and what was newest on a date."""

    def __init__(self, checkout: Path) -> None:
        self._checkout = checkout
        try:
            self._history = sorted(first_parent_log(checkout, "HEAD"), key=_date)
        except GitError as error:
            raise InputError(f"--repository {checkout}: {error}") from None

    def commit(self, origin: Origin) -> Commit:
        if origin.commit:
            return commit_in(self._checkout, origin.commit)
        assert origin.date is not None
        older = bisect_right(self._history, origin.date, key=_date)
        if not older:
            raise InputError(f"{self._checkout} has no commit as old as {origin.date:%Y-%m-%d}")
        return self._history[older - 1]


class ServerCommitResolver:
    """Without git, a commit is one that the server knows, or else a new one placed by its date."""

    def __init__(
        self, known: Callable[[], Sequence[Commit]], names: Mapping[str, str] | None = None
    ) -> None:
        """`names` gives the hash of each release, label and tag that the server knows."""
        self._fetch_known, self._names = known, names or {}
        self._new: dict[str, Commit] = {}
        self._last_undated: datetime | None = None

    @cached_property
    def _known(self) -> Sequence[Commit]:
        return self._fetch_known()

    def commit(self, origin: Origin) -> Commit:
        label = origin.commit or f"{DATED_LABEL}{origin.date:%Y-%m-%d %H:%M:%S}"
        is_hash = _HASH.fullmatch(label) is not None
        # A version number or a date stands in for a commit, under a hash made from it.
        start = label.lower() if is_hash else label_hash(label)
        if named := self._names.get(label):
            start, is_hash = named, named != label_hash(label)
        if start not in self._new:
            known = [commit for commit in self._known if commit.hash.startswith(start)]
            if len(known) > 1:
                raise InputError(f"more than one commit begins with {label!r}")
            self._new[start] = next(iter(known), None) or Commit(
                hash=start,
                committed_at=origin.date or self._next_undated(),
                subject="" if is_hash else label[:MAX_SUBJECT_LENGTH],
            )
        return self._new[start]

    def _next_undated(self) -> datetime:
        if self._last_undated is None:
            log("commits without a date go last, in the order given; --repository knows better")
            self._last_undated = max([datetime.now(timezone.utc), *map(_date, self._known)])
        self._last_undated += timedelta(milliseconds=1)
        return self._last_undated


def _date(commit: Commit) -> datetime:
    return commit.committed_at
