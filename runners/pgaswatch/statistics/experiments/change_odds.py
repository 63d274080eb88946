"""The odds that a launch's series have just changed. They decide where to launch again.

They raise no alert, so a wrong answer costs only node-hours or a commit's delay.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from statistics import fmean, median, quantiles

from pgaswatch.documents.runs import Result
from pgaswatch.statistics.constants import NOTABLE_CHANGE

Timings = dict[str, float]
"""Of one launch, by a digest of the series. Logarithms, signed so that larger is worse."""
CommitLaunches = Sequence[Timings]

# A change counts as new for this many commits. Older commits show what is usual.
RECENT_COMMITS = 6
_FEWEST_USUAL_COMMITS = 6
FEWEST_COMMITS = RECENT_COMMITS + _FEWEST_USUAL_COMMITS
# The changes that are looked for, and their prior probabilities.
_CHANGES = {
    math.log1p(NOTABLE_CHANGE): 0.5,
    math.log(1.12): 0.2,
    math.log(1.3): 0.2,
    math.log(0.85): 0.1,
}
# A little less than makes the server suspect a commit.
_LEAST_OUTLIER, _OUTLIER_DEVIATIONS, _OUTLIER_EVIDENCE = math.log(1.045), 4.0, 2.0
# After so many commits of nothing but outliers, the server has all the evidence that it needs.
_COMMITS_TO_SETTLE = 3
# Counted in launches, so that the many launches after a step soon make its level the usual one.
_MOST_USUAL_TIMINGS = 30
# Builds of the same code differ by about this much, however well launches agree.
_LEAST_WIDTH = 0.008
# One outlier must not decide.
_MOST_EVIDENCE = 3.5


def timings_of(results: Iterable[Result]) -> Timings:
    """Only those that the server analyses."""
    return {
        hashlib.sha256(result.series_key().encode()).hexdigest()[:10]: _badness(result)
        for result in results
        if result.status == "ok" and not (result.disturbed or result.oversubscribed)
    }


def _badness(result: Result) -> float:
    logarithm = math.log(max(median(result.samples), 1e-300))
    return round(logarithm if result.better == "lower" else -logarithm, 4)


def odds_of_change(commits: Sequence[CommitLaunches]) -> float | None:
    """How much better a step in the recent commits explains them than no step does.

    `commits` are oldest first. It is near 0 for quiet and unchanged series, near 1 for series too
    noisy to tell, and infinite if one is far from its usual timings. It is None if some series has
    too short a history, or has just lost its timing.
    """
    if len(commits) < FEWEST_COMMITS:
        return None
    timed = {series for launch in commits[-1] for series in launch}
    lately = commits[-RECENT_COMMITS // 2 - 1 : -1]
    if any(launch.keys() - timed for commit in lately for launch in commit):
        return None
    histories = [
        [[launch[series] for launch in commit if series in launch] for commit in commits]
        for series in sorted(timed)
    ]
    if any(sum(map(bool, each[:-RECENT_COMMITS])) < _FEWEST_USUAL_COMMITS for each in histories):
        return None
    return fmean(map(_series_odds, histories)) if histories else 0.0


class _UsualTimings:
    """A kernel density estimate, so that a slow mode that a series often shows is no surprise."""

    def __init__(self, values: Sequence[float]) -> None:
        self._values, self._median = values, median(values)
        gaps = sorted(abs(one - other) for one, other in combinations(values, 2))
        # A low quantile, so that a narrow mode stays narrow beside a wide one.
        self._width = max(gaps[len(gaps) // 4], _LEAST_WIDTH)
        self._peak = max(map(self.log_density, quantiles(values)))
        distances = sorted(abs(value - self._median) for value in values)
        # 70% of a normal distribution lies within about one standard deviation.
        deviation = distances[int(0.7 * (len(distances) - 1))]
        self._far = max(_LEAST_OUTLIER, _OUTLIER_DEVIATIONS * deviation)

    def log_density(self, value: float) -> float:
        """Up to a constant. The kernel is Student's t with three degrees of freedom."""
        terms = ((3 + ((value - each) / self._width) ** 2) ** -2 for each in self._values)
        return math.log(sum(terms))

    def is_outlier(self, value: float) -> bool:
        return (
            abs(value - self._median) >= self._far
            and self._peak - self.log_density(value) >= _OUTLIER_EVIDENCE
        )


def _series_odds(history: Sequence[Sequence[float]]) -> float:
    older = [value for commit in history[:-RECENT_COMMITS] for value in commit]
    usual = _UsualTimings(older[-_MOST_USUAL_TIMINGS:])
    newest_first = history[: -RECENT_COMMITS - 1 : -1]
    if all(map(usual.is_outlier, newest_first[0])):
        # One such launch would make the server suspect the commit, and ask for a costly re-run.
        earlier = (value for commit in newest_first[1 : _COMMITS_TO_SETTLE + 1] for value in commit)
        return 0.0 if all(map(usual.is_outlier, earlier)) else math.inf
    # The Shiryaev-Roberts statistic: the mean likelihood ratio over the step's possible commits.
    unchanged = [[(value, usual.log_density(value)) for value in each] for each in newest_first]
    odds = 0.0
    for change, prior in _CHANGES.items():
        evidence = (
            _commit_evidence([usual.log_density(value - change) - same for value, same in commit])
            for commit in unchanged
        )
        odds += prior * fmean(map(math.exp, accumulate(evidence)))
    return odds


def _commit_evidence(log_ratios: Sequence[float]) -> float:
    """Launches of one commit share a binary and a night, so n of them count as √n."""
    bounded = (min(max(ratio, -_MOST_EVIDENCE), _MOST_EVIDENCE) for ratio in log_ratios)
    return sum(bounded) / math.sqrt(len(log_ratios) or 1)
