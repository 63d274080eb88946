"""Finds where later commits have overtaken a claim's verdict."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC
from pgaswatch_server.detection.claims.schemas import Claim, LapseReason
from pgaswatch_server.detection.claims.verdicts import pairs_of
from pgaswatch_server.results.series.histories import History

# One or two commits may have been measured with only some families.
_COMMITS_TO_LAPSE = 3


class Lapsed(NamedTuple):
    reason: LapseReason
    since: int


def newest_verdict(
    claim: Claim, group: Sequence[History], judged: Sequence[int], measured: Sequence[int]
) -> tuple[int, Lapsed | None]:
    """The position of the verdict to show, and its lapse. Both lists of positions are sorted."""
    pairs = [pair for pair in pairs_of(claim, group) if pair[0].series.metric != LAUNCH_METRIC]
    faults = _faults([history for pair in pairs for history in pair], group)
    # Where some of its series failed, a verdict rests on only the others.
    newest = max(set(judged) - faults.keys(), default=judged[-1])
    if later := [position for position in faults if position >= newest]:
        is_wrong = any("wrong" in faults[position] for position in later)
        return newest, Lapsed("wrong" if is_wrong else "failed", min(later))
    reported = max(
        (position for one, other in pairs for position in _working(one) & _working(other)),
        default=newest,
    )
    return newest, unreported_after(reported, measured)


def unreported_after(reported: int, measured: Sequence[int]) -> Lapsed | None:
    missed = [position for position in measured if position > reported]
    return Lapsed("unreported", missed[0]) if len(missed) >= _COMMITS_TO_LAPSE else None


def _faults(compared: Sequence[History], group: Sequence[History]) -> dict[int, set[str]]:
    """The statuses at each commit at which one of these series failed and never worked."""
    crashes = {
        history.launch_key: history for history in group if history.series.metric == LAUNCH_METRIC
    }
    faults: defaultdict[int, set[str]] = defaultdict(set)
    for history in compared:
        working = _working(history)
        for source in filter(None, [history, crashes.get(history.launch_key)]):
            for position, launches in source.by_position(source.failed_rows).items():
                if position not in working:
                    faults[position] |= {launch.status for launch in launches}
    return faults


def _working(history: History) -> set[int]:
    return set(history.working_rows["position"].tolist())
