"""How much of a batch's time may go into repeating disturbed launches."""

import time
from collections.abc import Callable

from pgaswatch.batch.plan import Plan
from pgaswatch.batch.suite.disturbance import repeat_disturbed
from pgaswatch.documents.runs import Result

# Of the time in planned launches. On a machine that is always busy, more would only be wasted.
_LARGEST_SHARE = 0.5


class RepeatBudget:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._started = time.monotonic()
        self._planned_seconds = 0.0

    def measure(
        self, launch: Callable[[list[str]], list[Result]], variants: list[str]
    ) -> list[Result]:
        started = time.monotonic()
        results = launch(variants)
        seconds = time.monotonic() - started
        self._planned_seconds += seconds
        return repeat_disturbed(results, launch, lambda: self._allows(seconds))

    def _allows(self, seconds: float) -> bool:
        """A repeat never takes the time that a planned launch is expected to need."""
        elapsed = time.monotonic() - self._started
        still_planned = max(self._plan.expected_seconds - self._planned_seconds, 0)
        limit = self._plan.limit_seconds
        fits = limit is None or elapsed + seconds + still_planned <= limit
        return fits and elapsed <= (1 + _LARGEST_SHARE) * self._planned_seconds
