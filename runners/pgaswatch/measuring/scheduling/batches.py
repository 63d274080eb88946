"""A workspace's batches, from plan to spool. Every step can be resumed after a crash."""

import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta, timezone
from functools import cached_property
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel

from pgaswatch.batch.execution import execute
from pgaswatch.batch.folder import BatchFolder, Ended, Started
from pgaswatch.batch.layouts import Layouts
from pgaswatch.batch.outcome import BatchOutcome, read_outcome
from pgaswatch.batch.plan import Plan
from pgaswatch.errors import PgaswatchError, SetupError
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.config.workspace import Workspace
from pgaswatch.measuring.scheduling.baselines import Baselines
from pgaswatch.measuring.scheduling.durations import Durations
from pgaswatch.measuring.scheduling.queue import Queue
from pgaswatch.measuring.scheduling.runs import runs_of
from pgaswatch.measuring.scheduling.spool import Spool
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.environment import Variables
from pgaswatch.system.text.progress import Reminders, log, relay

# Begins the name of each group of batches that measures commits for the history.
MEASUREMENT_GROUP = "sweep"
_HERE = "here"
_KEPT_FOR = timedelta(days=30)
_OVERDUE_AFTER = timedelta(minutes=10)


class Submission(BaseModel):
    name: str
    job_id: str


class Receipt(BaseModel):
    """Records that a batch's runs were written to the spool."""

    ended_at: datetime
    node_hours: float
    commits: list[str]


class Batches:
    def __init__(
        self,
        config: RunnerConfig,
        workspace: Workspace,
        spool: Spool,
        durations: Durations,
        env: Variables,
    ) -> None:
        self._config, self._env = config, env
        self._folder = workspace.batches
        self._spool = spool
        self._durations = durations
        self._baselines = Baselines(workspace.baselines)
        self._relayed: dict[Path, int] = {}

    @cached_property
    def queue(self) -> Queue:
        return Queue(self._config.scheduler, self._env)

    def create(self, name: str, plans: Sequence[Plan]) -> list[BatchFolder]:
        """Creates all or none, so that a restart never finds only some of a group."""
        unfinished = self._folder / f".{name}"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        for number, plan in enumerate(plans):
            BatchFolder.create(unfinished / f"{number:03}", plan)
        unfinished.rename(self._folder / name)
        return self.named(name)

    def named(self, pattern: str = "[!.]*") -> list[BatchFolder]:
        return [
            BatchFolder(file.parent) for file in sorted(self._folder.glob(f"{pattern}/*/plan.json"))
        ]

    def unfinished(self, pattern: str = "[!.]*") -> list[BatchFolder]:
        return [folder for folder in self.named(pattern) if not _receipt_file(folder).exists()]

    def measured_commits(self) -> set[str]:
        receipts = map(receipt_of, self.named(f"{MEASUREMENT_GROUP}-*"))
        return {commit for receipt in receipts if receipt for commit in receipt.commits}

    def run(self, folders: Sequence[BatchFolder], wait: Callable[[], None]) -> list[BatchOutcome]:
        """Starts those that have not started, and calls `wait` until all are over."""
        waiting = [folder for folder in folders if not receipt_of(folder)]
        for folder in waiting:
            self._start(folder)
        reminders = Reminders()
        while waiting := [folder for folder in waiting if not self.collect_if_over(folder)]:
            if reminders.is_due():
                running = sum(bool(folder.events()) for folder in waiting)
                log(
                    f"  batch jobs after {reminders.seconds / 60:.1f} min: {running} running, "
                    f"{len(waiting) - running} in the queue"
                )
            wait()
        return [read_outcome(folder) for folder in folders]

    def collect_ended(self) -> None:
        """Collects the finished batches that an earlier process left behind."""
        for folder in self.unfinished():
            if folder.events():
                self.collect_if_over(folder)

    @contextmanager
    def cancelled_on_error(self, pattern: str) -> Iterator[None]:
        """For a command that nobody will resume: its jobs must not go on using the allocation."""
        try:
            yield
        except BaseException:
            for folder in self.unfinished(pattern):
                with suppress(OSError, PgaswatchError):
                    self.cancel(folder)
                    self.collect_if_over(folder)
            raise

    def collect_if_over(self, folder: BatchFolder) -> bool:
        is_over = self._is_over(folder)
        self._relayed[folder.path] = relay(folder.log, self._relayed.get(folder.path, 0))
        if is_over:
            self._collect(folder)
        return is_over

    def cancel(self, folder: BatchFolder) -> None:
        folder.ask_to_stop()
        if (submission := _submission_of(folder)) and not self._is_over(folder):
            self.queue.cancel(submission.job_id)

    def remove_old(self) -> None:
        oldest = time.time() - _KEPT_FOR.total_seconds()
        for group in self._folder.glob("*"):
            if group.stat().st_mtime < oldest and not self.unfinished(group.name):
                shutil.rmtree(group, ignore_errors=True)

    def _start(self, folder: BatchFolder) -> None:
        if _submission_of(folder) or folder.events() or folder.is_asked_to_stop:
            return
        if self._config.scheduler.kind == "local" or folder.plan.counts:
            try:
                execute(folder, _HERE, self._env)
            except KeyboardInterrupt:
                self._collect(folder)
                raise
            return
        Layouts(folder, self._env).link_all()
        name = uuid4().hex
        submission = Submission(name=name, job_id=self.queue.submit(folder, name))
        write_atomically(folder.path / "submission.json", submission.model_dump_json())
        plan = folder.plan
        log(
            f"queued batch job {submission.job_id}: nodes={plan.nodes}, "
            f"about {plan.expected_seconds / 60:.1f} min"
        )

    def _is_over(self, folder: BatchFolder) -> bool:
        submission = _submission_of(folder)
        # Before the journal is read, or a last line could come between the two.
        has_left_the_queue = submission is None or self.queue.is_over(submission.job_id)
        events = folder.events()
        if not events or not isinstance(started := events[0], Started):
            return has_left_the_queue
        if isinstance(events[-1], Ended) or started.submission == _HERE:
            return True
        if submission and started.submission == submission.name:
            return has_left_the_queue
        # We were killed while submitting it, and never learnt its job's id.
        limit = timedelta(seconds=folder.plan.limit_seconds or 0)
        return datetime.now(timezone.utc) > started.at + limit + _OVERDUE_AFTER

    def _collect(self, folder: BatchFolder) -> None:
        # A job that we lost track of may still come up in the queue.
        folder.claim()
        folder.withheld.unlink(missing_ok=True)
        shutil.rmtree(folder.layouts, ignore_errors=True)
        outcome = read_outcome(folder)
        runs = runs_of(self._config, folder.plan, outcome)
        for run in runs:
            self._spool.save(run)
        self._durations.learn(folder.plan, outcome)
        self._baselines.learn(folder.plan, outcome)
        receipt = Receipt(
            ended_at=datetime.now(timezone.utc),
            node_hours=outcome.node_hours,
            commits=sorted({run.commit.hash for run in runs}),
        )
        write_atomically(_receipt_file(folder), receipt.model_dump_json())
        self._relayed.pop(folder.path, None)
        if submission := _submission_of(folder):
            state = self.queue.forget(submission.job_id)
            if outcome.cut_short:
                ending = f" (its state is {state})" if state else ""
                log(f"batch job {submission.job_id} was cut short: {outcome.cut_short}{ending}")


def receipt_of(folder: BatchFolder) -> Receipt | None:
    file = _receipt_file(folder)
    return Receipt.model_validate_json(file.read_bytes()) if file.exists() else None


def disown(folder: BatchFolder) -> None:
    """Its commits no longer count as measured. Its node-hours stay spent."""
    if receipt := receipt_of(folder):
        receipt.commits = []
        write_atomically(_receipt_file(folder), receipt.model_dump_json())


def setup_errors(
    folders: Sequence[BatchFolder], outcomes: Sequence[BatchOutcome]
) -> dict[str, str]:
    """Why releases did not start, by their names."""
    return {
        folder.plan.builds[measurement.launching.build].label: measurement.setup_error
        for folder, outcome in zip(folders, outcomes, strict=True)
        for measurement in outcome.measurements
        if measurement.setup_error
    }


def require_no_setup_errors(errors: Mapping[str, str]) -> None:
    if errors:
        causes = "\n".join(f"{name}: {cause}" for name, cause in errors.items())
        raise SetupError(
            f"could not use release {', '.join(errors)} as it is set up here; "
            f"no failure is recorded against it. {causes}"
        )


def require_measurements(folders: Sequence[BatchFolder], outcomes: Sequence[BatchOutcome]) -> None:
    require_no_setup_errors(setup_errors(folders, outcomes))
    if folders and not any(
        measurement.results for each in outcomes for measurement in each.measurements
    ):
        raise PgaswatchError(
            f"the batch measured nothing: {outcomes[0].cut_short}; see {folders[0].path}"
        )


def _receipt_file(folder: BatchFolder) -> Path:
    return folder.path / "receipt.json"


def _submission_of(folder: BatchFolder) -> Submission | None:
    file = folder.path / "submission.json"
    return Submission.model_validate_json(file.read_bytes()) if file.exists() else None
