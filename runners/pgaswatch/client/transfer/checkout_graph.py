"""Tells the server where a checkout's branch points, so that its history follows a force-push."""

from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from pgaswatch.client.transfer.stored_project import StoredProject
from pgaswatch.documents.runs import Commit, CommitGraph
from pgaswatch.errors import InputError
from pgaswatch.system.git import GitError, commit_in, git, git_log, tags_in
from pgaswatch.system.text.progress import log


def graph_of(
    checkout: Path, project: StoredProject, branch: str, measured: Collection[str]
) -> CommitGraph | None:
    """None where the checkout knows less of the branch than the server does."""
    head = _head(checkout, project, branch).hash
    commits, stored = git_log(checkout, head), [commit.hash for commit in project.history(branch)]
    if head in stored[1:] and not _was_abandoned(checkout, stored[0]):
        return None
    if project.heads.get(branch) and set(stored).isdisjoint(commit.hash for commit in commits):
        log(f"{checkout} shares no commit with the server's {branch}, which stays as it is")
        return None
    return CommitGraph(
        branch=branch,
        head=head,
        commits=commits,
        releases=tags_in(checkout),
        measured=sorted(set(measured).difference(stored)),
    )


def _head(checkout: Path, project: StoredProject, branch: str) -> Commit:
    """HEAD may be on any topic branch, so it counts only if no branch has the name."""
    for name in [branch, "master"] if branch == project.main_branch else [branch]:
        found = []
        for reference in (f"refs/heads/{name}", f"refs/remotes/origin/{name}"):
            with suppress(InputError):
                found.append(commit_in(checkout, reference))
        if found:
            return max(found, key=attrgetter("committed_at"))
    return commit_in(checkout, "HEAD")


def _was_abandoned(checkout: Path, commit: str) -> bool:
    """The checkout has the commit, and no branch leads to it. One that lacks it is just behind."""
    try:
        return not git(checkout, "branch", "--all", f"--contains={commit}")
    except GitError:
        return False
