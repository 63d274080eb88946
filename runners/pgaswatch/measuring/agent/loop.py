"""Runs each config's jobs and new commits in threads, so that a queue wait holds up no other."""

import platform
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeVar
from uuid import uuid4

from pgaswatch.client.http import Client
from pgaswatch.errors import PgaswatchError, describe_os_error
from pgaswatch.job_documents import AgentIdentity
from pgaswatch.measuring.agent.jobs import Jobs
from pgaswatch.measuring.agent.nightly import Nightly
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.workflows.context import RunnerContext, open_context
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.interrupts import raise_if_interrupted, sleep, stop_other_threads
from pgaswatch.system.text.progress import log

T = TypeVar("T")

_LONGEST_PAUSE_AFTER_FAILURES = 1_800.0
_SECONDS_BETWEEN_SIGNAL_CHECKS = 0.25
# One task works at a time, since a build must not share the cores with a local launch, and two
# tasks share a git mirror and a spool. A task gives the lock up whenever it waits.
_working = threading.Lock()


@dataclass(frozen=True, eq=False)
class _Task:
    config: RunnerConfig
    attempt: Callable[[], bool]

    def run_once(self) -> bool:
        """Returns whether it found work."""
        with _working:
            raise_if_interrupted()
            try:
                return self.attempt()
            except OSError as error:
                raise describe_os_error(error) from None

    def run_for_ever(self) -> None:
        pause, failures = self.config.agent.pause_seconds, 0
        while True:
            try:
                seconds, failures = 0 if self.run_once() else pause, 0
            except PgaswatchError as error:
                seconds = min(pause * 2 ** min(failures, 30), _LONGEST_PAUSE_AFTER_FAILURES)
                failures += 1
                log(f"{self.config.config}: {error}; next try in {seconds:.0f} s")
            _sleep_long_enough_to_yield(seconds)


def run_agent(configs: Sequence[RunnerConfig], *, once: bool) -> None:
    client = Client.from_environment()
    with ExitStack() as stack:
        contexts = [stack.enter_context(open_context(config, _wait_unlocked)) for config in configs]
        tasks = [task for context in contexts for task in _tasks_of(context, client)]
        threads = stack.enter_context(ThreadPoolExecutor(len(tasks)))
        try:
            _run_until_idle(tasks, threads) if once else _run_for_ever(tasks, threads)
        except BaseException:
            stop_other_threads()
            raise


def _run_for_ever(tasks: Sequence[_Task], threads: Executor) -> None:
    ended = _first_to_end([threads.submit(task.run_for_ever) for task in tasks])
    # Only a bug ends a task, and then the agent must not go on without it.
    ended.pop().result()


def _run_until_idle(tasks: Sequence[_Task], threads: Executor) -> None:
    """Whenever one task has done work, all look again: an upload may have brought a job."""
    running: dict[Future[bool], _Task] = {}
    errors: dict[_Task, PgaswatchError] = {}
    due = set(tasks)
    while due or running:
        for task in tasks:
            if task in due and task not in running.values():
                due.remove(task)
                running[threads.submit(task.run_once)] = task
        for future in _first_to_end(running):
            task = running.pop(future)
            try:
                due |= set(tasks) if future.result() else set()
            except PgaswatchError as error:
                errors[task] = error
        due -= errors.keys()
    if errors:
        *others, last = {
            str(errors[task]): errors[task] for task in tasks if task in errors
        }.values()
        for other in others:
            log(str(other))
        raise last


def _first_to_end(futures: Collection[Future[T]]) -> set[Future[T]]:
    # With a timeout, since a signal that the kernel gives to another thread does not wake this one.
    while not (ended := wait(futures, _SECONDS_BETWEEN_SIGNAL_CHECKS, FIRST_COMPLETED).done):
        pass
    return ended


def _wait_unlocked(seconds: float) -> None:
    _working.release()
    try:
        _sleep_long_enough_to_yield(seconds)
    finally:
        _working.acquire()
    raise_if_interrupted()


def _sleep_long_enough_to_yield(seconds: float) -> None:
    """A lock is not fair: without a pause, the thread that released it would take it again."""
    sleep(max(seconds, 0.01))


def _tasks_of(context: RunnerContext, client: Client) -> Iterator[_Task]:
    config, name = context.config, context.workspace.agent_name
    if not name.exists():
        write_atomically(name, f"{platform.node()[:100]}-{uuid4().hex[:8]}")
    identity = AgentIdentity(machine=config.machine, config=config.config, agent=name.read_text())
    # Jobs first: somebody is waiting for them.
    for each in config.configs:
        own = identity.model_copy(update={"config": each.config})
        yield _Task(each, Jobs(context.under(each), client, own).attempt)
    yield _Task(config, Nightly(context, client, identity).attempt)
