"""Installed releases as a history: each stands in for a commit, in the config's order."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta, timezone

from pgaswatch.documents.runs import Commit, CommitGraph, label_hash
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.settings import ReleaseConfig


class ReleaseList:
    """Answers the same questions as a `Repository`."""

    def __init__(self, releases: Sequence[ReleaseConfig], branch: str | None) -> None:
        self.branch = branch or "main"
        self._releases = {label_hash(release.name): release for release in releases}
        # A release has no date that every site could give. The server keeps the first it hears.
        now, hashes = datetime.now(timezone.utc), list(self._releases)
        self.commits = [
            Commit(
                hash=hashes[index],
                parents=hashes[:index][-1:],
                committed_at=now + timedelta(milliseconds=index),
                subject=release.name,
            )
            for index, release in enumerate(releases)
        ]

    def release(self, commit: Commit) -> ReleaseConfig:
        return self._releases[commit.hash]

    def with_measured_neighbours(
        self, commits: Sequence[Commit], measured: Collection[str]
    ) -> list[Commit]:
        """Only releases that are launched in the same rounds can be told apart at once."""
        chosen = {self.commits.index(commit) for commit in commits}
        return [
            commit
            for index, commit in enumerate(self.commits)
            if index in chosen or (commit.hash in measured and chosen & {index - 1, index + 1})
        ]

    def fetch(self) -> None:
        """The list is the config's, so there is nothing to fetch."""

    def fetch_revision(self, revision: str) -> Commit:
        return self.commit(revision)

    def commit(self, revision: str) -> Commit:
        for commit in self.commits:
            if revision in (commit.subject, commit.hash):
                return commit
        if revision in ("", "HEAD", self.branch):
            return self.commits[-1]
        names = ", ".join(commit.subject for commit in self.commits)
        raise InputError(f"runtime.releases has no release {revision!r}; it has {names}")

    def name_of(self, commit: Commit) -> str:
        return commit.subject

    def title_of(self, commit: Commit) -> str:
        return commit.subject

    def fork_point(self, base: Commit, head: Commit) -> Commit:
        return base

    def is_reachable_from(self, commit: Commit, patterns: Sequence[str]) -> bool:
        """The operator has listed each one, which is all the trust that a job needs."""
        return True

    def oldest_to_measure(self, count: int) -> Commit:
        return self.commits[0]

    def since(self, floor: Commit, branch: str) -> list[Commit]:
        return self.commits[self.commits.index(floor) + 1 :]

    def descent(self, base: Commit, head: Commit) -> list[Commit]:
        return self.resolve([f"{base.hash}..{head.hash}"])

    def follow(self, branch: str, former_tips: Iterable[str]) -> None:
        """A list has only one line."""

    def branches_like(self, patterns: Sequence[str]) -> list[str]:
        return []

    def resolve(self, revisions: Iterable[str]) -> list[Commit]:
        """As in git, A..B leaves A out."""
        chosen: list[Commit] = []
        for revision in revisions:
            start, dots, end = revision.partition("..")
            if not dots:
                chosen.append(self.commit(revision))
                continue
            first, last = (self.commits.index(self.commit(name)) for name in (start, end))
            if first >= last:
                raise InputError(f"the range {revision!r} holds no release; write it as OLD..NEW")
            chosen += self.commits[first + 1 : last + 1]
        return [commit for commit in self.commits if commit in chosen]

    def graph(self, branch: str) -> CommitGraph:
        return CommitGraph(
            branch=branch,
            head=self.commits[-1].hash,
            commits=self.commits,
            releases={commit.subject: commit.hash for commit in self.commits},
        )

    def branch_of(self, commit: Commit) -> str:
        return self.branch
