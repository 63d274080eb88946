"""Chooses the commit that a bisection builds next, where builds are nearly its whole cost."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from pgaswatch.batch.profiles.changed_code import SOURCE_SUFFIXES, product_of, unscoped
from pgaswatch.documents.profiles import Profile
from pgaswatch.documents.runs import Commit
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.suspects import edits_between

# How likely a commit is to be the cause, against one that edits any source. A wrong guess costs
# builds and never the answer, since launches decide.
_WITHOUT_SOURCE = 0.1
_EDITING_THE_FILE = 20
_EDITING_THE_FUNCTION = 100


def weights_of(
    repository: Repository, line: Sequence[Commit], profile: Profile | None
) -> dict[str, float]:
    """By hash, for all of `line` but its first. `profile` is of its two ends."""
    files = {
        new.hash: {
            product_of(path)
            for path, _, _ in repository.changed_files(old, new)
            if path.endswith(SOURCE_SUFFIXES)
        }
        for old, new in pairwise(line)
    }
    weights = {commit: 1.0 if own else _WITHOUT_SOURCE for commit, own in files.items()}
    if not (profile and profile.functions):
        return weights
    editors, shares = edits_between(repository, line), _shares_of_the_change(profile)
    for commit, own in files.items():
        weights[commit] += max(
            shares[cost.function]
            * (
                _EDITING_THE_FUNCTION
                if commit in editors[unscoped(cost.function)]
                else _EDITING_THE_FILE * (product_of(cost.file or "") in own)
            )
            for cost in profile.functions
        )
    return weights


def _shares_of_the_change(profile: Profile) -> defaultdict[str, float]:
    """With what each function calls, since a library's cost may move by how it is called."""
    moved = sum(abs(stack.head - stack.base) for stack in profile.stacks) or 1
    shares: defaultdict[str, float] = defaultdict(float)
    for stack in profile.stacks:
        for frame in set(stack.frames):
            shares[profile.frames[frame]] += abs(stack.head - stack.base) / moved
    return shares


def halving(
    suspects: Sequence[Commit], untried: Sequence[Commit], weights: Mapping[str, float]
) -> list[Commit]:
    """The one of `untried` that best halves the weight of `suspects`, if there is any."""
    sums = list(accumulate(weights.get(commit.hash, 1) for commit in suspects))
    up_to = {commit.hash: weight for commit, weight in zip(suspects, sums, strict=True)}
    return sorted(untried, key=lambda commit: abs(up_to[commit.hash] - sums[-1] / 2))[:1]
