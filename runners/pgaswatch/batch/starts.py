"""Gives up on a build whose launches never begin, since each would only wait out its time."""

from collections import Counter
from collections.abc import Hashable

from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.system.text.progress import log

MOST_HANGS = 3
_SECONDS_TO_START = 25
_SECONDS_FOR_EACH_RANK = 0.25
_SLOWDOWN_UNDER_VALGRIND = 4


def start_timeout(plan: Plan, launch: Launch) -> float:
    usual = plan.start_timeout or _SECONDS_TO_START + _SECONDS_FOR_EACH_RANK * launch.ranks
    is_traced = launch.counts or plan.purpose == "profile"
    return usual * (_SLOWDOWN_UNDER_VALGRIND if is_traced else 1)


class Hangs:
    """A build is given up at one scale if it hangs there, and wholly if it has never begun."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._in_a_row = Counter[Hashable]()
        self._begun: set[Hashable] = set()

    def has_given_up(self, build: int, launch: Launch) -> bool:
        return any(self._in_a_row[key] >= MOST_HANGS for key in _keys(build, launch))

    def record(self, build: int, launch: Launch, *, hung: bool) -> None:
        whole, scale = _keys(build, launch)
        if not hung:
            self._begun.add(whole)
        self._in_a_row[whole] = 0 if whole in self._begun else self._in_a_row[whole] + 1
        self._in_a_row[scale] = self._in_a_row[scale] + 1 if hung else 0
        if self.has_given_up(build, launch):
            what = "the machine's own MPI" if launch.control else self._plan.builds[build].label
            under = f" under {launch.config}" if launch.config else ""
            at = f" on {launch.ranks} ranks" if whole in self._begun else ""
            log(
                f"{what}{under} is not launched again{at}: {MOST_HANGS} launches in a row never "
                "began. If it is only slow to start, raise suite.start_timeout"
            )


def _keys(build: int, launch: Launch) -> tuple[Hashable, Hashable]:
    whole = "controls" if launch.control else (build, launch.config)
    # A layer under the runtime may start where the runtime itself does not.
    runtime = launch.variants[0].partition("/")[0]
    return whole, (whole, runtime, launch.ranks, launch.nodes, launch.counts)
