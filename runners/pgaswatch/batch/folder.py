"""A batch's files. The login node and the compute node share nothing else."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, Field, JsonValue, TypeAdapter, ValidationError

from pgaswatch.batch.plan import Plan
from pgaswatch.batch.suite.placement import LaunchRecord
from pgaswatch.documents.runs import Result
from pgaswatch.system.disk import write_atomically

STOPPED_FROM_OUTSIDE = "it was stopped from outside"


class Started(BaseModel):
    event: Literal["started"] = "started"
    at: datetime
    submission: str
    host: str
    machine: dict[str, JsonValue]
    allocation: list[str] = []
    """The hosts that the scheduler gave it."""


class Launching(BaseModel):
    event: Literal["launching"] = "launching"
    at: datetime
    turn: int
    # "subject" in the journals of the first release.
    build: int = Field(validation_alias=AliasChoices("build", "subject"))
    launch: int


class Launched(BaseModel):
    """Follows its `Launching`."""

    event: Literal["launched"] = "launched"
    at: datetime
    results: list[Result]
    records: list[LaunchRecord] = []
    setup_error: str | None = None
    """Why an installed release did not start. There are then no results."""


class Ended(BaseModel):
    event: Literal["ended"] = "ended"
    at: datetime
    cut_short: str | None = None
    """Why the batch ended early, if it did."""


Event = Started | Launching | Launched | Ended
_EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


@dataclass(frozen=True)
class BatchFolder:
    path: Path

    @classmethod
    def create(cls, path: Path, plan: Plan) -> "BatchFolder":
        # The plan holds the config's variables, which may be secret.
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path / "plan.json", plan.model_dump_json())
        return cls(path)

    @cached_property
    def plan(self) -> Plan:
        return Plan.model_validate_json((self.path / "plan.json").read_bytes())

    @property
    def log(self) -> Path:
        return self.path / "log"

    @property
    def withheld(self) -> Path:
        """Exports the secret variables that the scheduler is not given, until the batch is over."""
        return self.path / "withheld.sh"

    @property
    def layouts(self) -> Path:
        """The programs in each layout, until the batch is over."""
        return self.path / "layouts"

    def logs_of(self, launching: Launching) -> Path:
        return self.path / "launches" / f"{launching.turn}-{launching.build}-{launching.launch}"

    def claim(self) -> bool:
        """True only once, so a job that was queued twice or requeued measures nothing twice."""
        try:
            self._journal.touch(0o600, exist_ok=False)
        except FileExistsError:
            return False
        return True

    def record(self, event: Event) -> None:
        with self._journal.open("ab") as journal:
            # The line break comes first, to close a line that a signal or a full disk has cut off.
            journal.write(b"\n" + event.model_dump_json().encode())
            journal.flush()
            os.fsync(journal.fileno())

    def events(self) -> list[Event]:
        events = []
        with suppress(FileNotFoundError):
            for line in self._journal.read_bytes().split(b"\n"):
                with suppress(ValidationError):
                    events.append(_EVENTS.validate_json(line))
        return events

    def ask_to_stop(self) -> None:
        (self.path / "stop").touch()

    @property
    def is_asked_to_stop(self) -> bool:
        return (self.path / "stop").exists()

    @property
    def _journal(self) -> Path:
        return self.path / "journal.jsonl"
