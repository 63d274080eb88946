"""How long launches have taken here, from which budgets and time limits are estimated."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from statistics import median

from pydantic import TypeAdapter, ValidationError

from pgaswatch.batch.outcome import BatchOutcome
from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.documents.sizes import Size
from pgaswatch.system.disk import write_atomically

_FIRST_GUESS_PER_VARIANT: dict[Size, float] = {"smoke": 1, "nightly": 6, "paper": 60}
_SECONDS = TypeAdapter(dict[str, float])


class Durations:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._known: dict[str, float] = {}
        with suppress(OSError, ValidationError):
            self._known = _SECONDS.validate_json(file.read_bytes())

    def seconds(self, launches: Iterable[Launch], size: Size) -> float:
        return sum(self._seconds_of(launch, size) for launch in launches)

    def node_hours(self, launches: Iterable[Launch], size: Size) -> float:
        return sum(self._seconds_of(launch, size) * launch.nodes for launch in launches) / 3_600

    def knows(self, launches: Iterable[Launch], size: Size) -> bool:
        return all(_key(launch, size) in self._known for launch in launches)

    def learn(self, plan: Plan, outcome: BatchOutcome) -> None:
        seen: dict[str, list[float]] = {}
        for measurement in outcome.measurements:
            # A crash or a hang says nothing about how long a launch normally takes.
            is_whole = measurement.is_whole and not measurement.setup_error
            launch = plan.launches[measurement.launching.launch]
            # Nor does a launch of some series only, as in an experiment's later rounds.
            is_partial = launch.selectors or (plan.is_experiment and measurement.launching.turn > 1)
            if (is_whole and not is_partial) and all(
                result.status in ("ok", "unsupported") for result in measurement.results
            ):
                seen.setdefault(_key(launch, plan.size), []).append(measurement.seconds)
        self._known |= {key: median(seconds) for key, seconds in seen.items()}
        write_atomically(self._file, _SECONDS.dump_json(self._known).decode())

    def _seconds_of(self, launch: Launch, size: Size) -> float:
        if (known := self._known.get(_key(launch, size))) is not None:
            return known
        # A re-run takes a few of the variants that a nightly launch has timed together.
        start = _key(launch.model_copy(update={"variants": []}), size)
        shares = [
            seconds / (key.count(",") + 1)
            for key, seconds in self._known.items()
            if key.startswith(start)
        ]
        return len(launch.variants) * max(shares, default=_FIRST_GUESS_PER_VARIANT[size])


def _key(launch: Launch, size: Size) -> str:
    program = launch.qualified_program + ("+counts" if launch.counts else "")
    scale = f"{launch.ranks}/{launch.nodes}" if launch.nodes > 1 else launch.ranks
    return f"{program} {size} {scale} {','.join(launch.variants)}"
