"""The runner's own mirror of the runtime's repository. The original is only ever fetched from."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from pgaswatch.documents.ancestry import descendants, mainline
from pgaswatch.documents.runs import Commit, CommitGraph
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.system.environment import NO_VARIABLES, Variables
from pgaswatch.system.git import GitError, git, git_log, hash_in, tags_in, unknown_revision

# For a commit on no branch's mainline. Git allows no space in a branch's name.
NO_BRANCH = "(no branch)"
_PLAIN_DIFF = ("--no-renames", "--no-ext-diff", "--no-textconv", "--no-color")


class FetchError(PgaswatchError):
    """The original did not answer, and may later."""


class Repository:
    def __init__(
        self,
        mirror: Path,
        url: str,
        branch: str | None,
        *,
        is_local: bool = False,
        env: Variables = NO_VARIABLES,
    ) -> None:
        self._is_local, self._env = is_local, env
        self._mirror = mirror
        self._url = url
        self._configured_branch = branch
        self._graphs: dict[str, CommitGraph] = {}
        self._mainlines: dict[str, dict[str, Commit]] = {}
        self._former_tips: dict[str, set[str]] = {}

    @cached_property
    def branch(self) -> str:
        """The configured branch, or else the one that the original has checked out."""
        if self._configured_branch:
            return self._configured_branch
        self._prepare()
        head = self._git("ls-remote", "--symref", "origin", "HEAD")
        if not head.startswith("ref: refs/heads/"):
            raise InputError("the repository has no current branch; set runtime.branch")
        return head.removeprefix("ref: refs/heads/").partition("\t")[0]

    def fetch(self) -> None:
        self._prepare()
        self._graphs.clear()
        self._mainlines.clear()
        refs = ["heads/*:refs/heads/*", "heads/*:refs/remotes/origin/*", "tags/*:refs/tags/*"]
        try:
            # A CI system's checkout is often shallow.
            options = ["--quiet", "--prune", "--update-shallow"]
            self._git("fetch", *options, "origin", *(f"+refs/{ref}" for ref in refs))
        except GitError as error:
            raise FetchError(f"cannot fetch runtime.repository: {error}") from None
        if self.branch not in self._branches():
            raise InputError(f"runtime.branch: the repository has no branch {self.branch!r}")
        self._git("symbolic-ref", "HEAD", f"refs/heads/{self.branch}")

    def fetch_revision(self, revision: str) -> Commit:
        """As a CI job means it: in its own checkout, which may be detached and have no branch."""
        self._prepare()
        if self._is_local:
            named = git(Path(self._url), "tag", "--list", "--", revision, env=self._env) == revision
            # A tag is fetched under its name, so that the verdict can use it.
            if named:
                self._git(
                    "fetch", "--quiet", "--force", "--update-shallow", "origin", "tag", revision
                )
            revision = hash_in(Path(self._url), revision, env=self._env)
        else:
            self.fetch()
            with suppress(InputError):
                return self.commit(revision)
        # A pull request's ref, or a commit that is on no branch.
        try:
            if ":" in revision:
                raise GitError("a colon would make it a refspec")
            self._git("fetch", "--quiet", "--update-shallow", "--", "origin", revision)
        except GitError:
            raise unknown_revision(revision) from None
        return self.commit("FETCH_HEAD")

    def fetch_pull_request(self, number: int) -> Commit:
        """Its head. No ref keeps it, so that no other kind of job can name its commits."""
        # GitLab has the second name.
        refs = [f"refs/pull/{number}/head", f"refs/merge-requests/{number}/head"]
        try:
            listed = self._git("ls-remote", "origin", *refs).split()
            if not (ref := next((ref for ref in refs if ref in listed), None)):
                raise InputError(f"runtime.repository has no pull request {number}")
            self._git("fetch", "--quiet", "--no-tags", "--update-shallow", "origin", ref)
        except GitError as error:
            raise FetchError(f"cannot fetch pull request {number}: {error}") from None
        return self.commit("FETCH_HEAD")

    def is_in_history_of(self, commit: str, head: Commit) -> bool:
        try:
            self._git("merge-base", "--is-ancestor", self._hash_of(commit), head.hash)
        except (GitError, InputError):
            return False
        return True

    def commit(self, revision: str) -> Commit:
        return self._log("--no-walk", self._hash_of(revision))[0]

    def fork_point(self, base: Commit, head: Commit) -> Commit:
        """What `head` is fairly compared with: not the commits that only `base` has gained."""
        try:
            shared = self._git("merge-base", base.hash, head.hash)
        except GitError:
            raise InputError(
                f"{base.hash[:7]} and {head.hash[:7]} share no history; "
                "a shallow checkout must be deepened first"
            ) from None
        return base if shared == head.hash else self.commit(shared)

    def name_of(self, commit: Commit) -> str:
        """Its tag, or else its short hash."""
        tags = self._git("tag", "--sort=-version:refname", f"--points-at={commit.hash}")
        return tags.partition("\n")[0] or commit.hash[:7]

    def title_of(self, commit: Commit) -> str:
        return f'{self.name_of(commit)} "{commit.subject}"'

    def is_reachable_from(self, commit: Commit, patterns: Sequence[str]) -> bool:
        """Whether a branch or tag with such a name has it in its history."""
        options = ["--format=%(refname)", f"--contains={commit.hash}", "refs/heads", "refs/tags"]
        return any(
            fnmatchcase(ref if pattern.startswith("refs/") else ref.split("/", 2)[2], pattern)
            for ref in filter(None, self._git("for-each-ref", *options).split("\n"))
            for pattern in patterns
        )

    def oldest_to_measure(self, count: int) -> Commit:
        """`count` commits before the branch's head the first time, and the same ever after."""
        ref = "refs/pgaswatch/floor"
        with suppress(InputError):
            return self.commit(ref)
        oldest = [*self._mainline(self.branch).values()][-count - 1 :][0]
        self._git("update-ref", ref, oldest.hash)
        return oldest

    def since(self, floor: Commit, branch: str) -> list[Commit]:
        """The commits of the branch's mainline that `floor` does not have, oldest first."""
        head = self.graph(branch).head
        new = set(self._git("rev-list", head, f"^{floor.hash}", "--").split())
        return [commit for commit in self._mainline(branch).values() if commit.hash in new]

    def follow(self, branch: str, former_tips: Iterable[str]) -> None:
        """Makes the branch's mainline keep to these commits, as far as it can."""
        self._former_tips.setdefault(branch, set()).update(former_tips)
        self._mainlines.pop(branch, None)

    def descent(self, base: Commit, head: Commit) -> list[Commit]:
        """The commits that lead to `head`, each with all the changes of the one before."""
        if line := self._line(base.hash, head.hash, only_descendants=True):
            return line
        raise InputError(f"{self.name_of(head)} has no commit that {self.name_of(base)} lacks")

    def merged_by(self, merge: Commit, known_good: Sequence[Commit]) -> Iterator[list[Commit]]:
        """Each branch that it brought in, oldest first, from the commit at which that began."""
        for parent in merge.parents:
            own = self._log("--first-parent", parent, *(f"^{good.hash}" for good in known_good))
            if own and own[0].parents:
                yield [self.commit(own[0].parents[0]), *own]

    def changed_files(self, base: Commit, head: Commit) -> list[tuple[str, int, int]]:
        """Each path, with the lines added and removed."""
        rows = self._git("diff", *_PLAIN_DIFF, "--numstat", "-z", base.hash, head.hash, "--")
        counts = (row.split("\t", 2) for row in rows.split("\0") if row)
        # A binary file has dashes for numbers.
        return [
            (path, int(more.strip("-") or 0), int(less.strip("-") or 0))
            for more, less, path in counts
        ]

    def diff(self, base: Commit, head: Commit, path: str) -> str:
        return self._git(
            "diff", *_PLAIN_DIFF, "--unified=0", base.hash, head.hash, "--", f":(literal){path}"
        )

    def source(self, commit: Commit, path: str) -> str:
        """Empty if the commit has no such file."""
        try:
            return self._git("cat-file", "blob", f"{commit.hash}:{path}", verbatim=True)
        except GitError:
            return ""

    def branches_like(self, patterns: Sequence[str]) -> list[str]:
        return [
            branch
            for branch in self._branches()
            if any(fnmatchcase(branch, like) for like in patterns)
        ]

    def resolve(self, revisions: Iterable[str]) -> list[Commit]:
        """A..B is B's mainline back to A, without A, oldest first."""
        commits: list[Commit] = []
        for revision in revisions:
            if "..." in revision:
                raise InputError(f"write the range {revision!r} with two dots")
            start, dots, end = revision.partition("..")
            if not dots:
                commits.append(self.commit(revision))
            elif found := self._line(self._hash_of(start), self._hash_of(end)):
                commits += found
            else:
                raise InputError(f"the range {revision!r} holds no commit; write it as OLD..NEW")
        return list({commit.hash: commit for commit in commits}.values())

    def graph(self, branch: str) -> CommitGraph:
        if branch not in self._graphs:
            head = self._hash_of(f"refs/heads/{branch}")
            self._graphs[branch] = CommitGraph(
                branch=branch, head=head, commits=self._log(head), releases=self._tags()
            )
        return self._graphs[branch]

    def branch_of(self, commit: Commit) -> str:
        """A branch whose history holds the commit; the followed one if it does."""
        containing = self._branches(f"--contains={commit.hash}")
        for branch in sorted(containing, key=lambda name: name != self.branch):
            if commit.hash in self._mainline(branch):
                return branch
        return NO_BRANCH

    def line_through(self, commit: Commit) -> list[str]:
        """The hashes of its branch's mainline, oldest first."""
        branch = self.branch_of(commit)
        return [commit.hash] if branch == NO_BRANCH else list(self._mainline(branch))

    def check_out(
        self, commit: Commit, folder: Path, skipped: Sequence[str] = (), *, keep_untracked: bool
    ) -> None:
        """`skipped` has the paths of the submodules to leave out."""
        if not (keep_untracked and (folder / ".git").exists()):
            shutil.rmtree(folder, ignore_errors=True)
            self._git("worktree", "prune")
            self._git("worktree", "add", "--quiet", "--detach", str(folder), commit.hash)
        git(folder, "checkout", "--quiet", "--force", "--detach", commit.hash, env=self._env)
        if (folder / ".gitmodules").exists():
            options = ["--quiet", "--init", "--recursive", "--force"]
            paths = [".", *(f":(exclude,literal){path}" for path in skipped)]
            try:
                git(folder, "submodule", "update", *options, "--", *paths, env=self._env)
            except GitError as error:
                raise GitError(f"{error}; runtime.skip_submodules can leave one out") from None

    def _mainline(self, branch: str) -> dict[str, Commit]:
        if branch not in self._mainlines:
            whole = self.graph(branch)
            graph = {commit.hash: commit for commit in whole.commits}
            line = mainline(graph, whole.head, self._former_tips.get(branch, ()))
            self._mainlines[branch] = {commit: graph[commit] for commit in line}
        return self._mainlines[branch]

    def _line(self, start: str, end: str, *, only_descendants: bool = False) -> list[Commit]:
        """The mainline of `end`, without what `start` has."""
        commits = {commit.hash: commit for commit in self._log(end, f"^{start}")}
        graph = dict(commits)
        later = descendants(commits, start) if only_descendants else set()
        for name in later:
            parents = [each for each in commits[name].parents if each in later or each == start]
            graph[name] = commits[name].model_copy(update={"parents": parents})
        line = mainline(graph, end, self._former_tips.get(self.branch, ())) if graph else []
        return [commits[name] for name in line]

    def _prepare(self) -> None:
        self._mirror.mkdir(exist_ok=True)
        self._git("init", "--quiet", "--bare")
        self._git("config", "--", "remote.origin.url", self._url)

    def _git(self, *arguments: str, verbatim: bool = False) -> str:
        mirror = self._mirror
        return git(mirror, f"--git-dir={mirror}", *arguments, env=self._env, verbatim=verbatim)

    def _branches(self, *conditions: str) -> list[str]:
        names = self._git("for-each-ref", "--format=%(refname:lstrip=2)", *conditions, "refs/heads")
        return names.split("\n") if names else []

    def _tags(self) -> dict[str, str]:
        return tags_in(self._mirror, f"--git-dir={self._mirror}", env=self._env)

    def _hash_of(self, revision: str) -> str:
        return hash_in(self._mirror, revision, f"--git-dir={self._mirror}", env=self._env)

    def _log(self, *selection: str) -> list[Commit]:
        return git_log(
            self._mirror, *selection, options=[f"--git-dir={self._mirror}"], env=self._env
        )
