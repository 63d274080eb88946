"""Carries a plan out, and writes each launch to the journal as soon as it ends."""

import platform
import random
import signal
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timezone
from functools import partial
from itertools import count
from typing import NoReturn

from pgaswatch.batch.folder import BatchFolder, Ended, Launched, Launching, Started
from pgaswatch.batch.machine import machine_facts
from pgaswatch.batch.repeats import RepeatBudget
from pgaswatch.disk import is_nearly_full, require_space
from pgaswatch.documents import Result
from pgaswatch.errors import SetupError
from pgaswatch.experiments.tallies import Observation, Step
from pgaswatch.progress import say
from pgaswatch.suite.commands import Command, launch_command
from pgaswatch.suite.disturbance import describe_disturbance
from pgaswatch.suite.launch import launch

# A scheduler signals a job's processes one by one, and the ranks may die before we hear of it.
_SECONDS_FOR_A_SIGNAL = 1.0


class _CutShortError(Exception):
    pass


def execute(folder: BatchFolder, submission: str) -> None:
    if not folder.claim():
        return
    folder.record(
        Started(at=_now(), submission=submission, host=platform.node(), machine=machine_facts())
    )
    try:
        with _time_limit(folder.plan.limit_seconds):
            _sweep(folder) if folder.plan.purpose in ("sweep", "trial") else _experiment(folder)
    except _CutShortError as error:
        folder.record(Ended(at=_now(), cut_short=str(error)))
    except KeyboardInterrupt:
        folder.record(Ended(at=_now(), cut_short="it was stopped from outside"))
        raise
    else:
        folder.record(Ended(at=_now()))


def describe_statuses(statuses: Counter[str]) -> str:
    return (
        ", ".join(f"{number} {status}" for status, number in statuses.most_common()) or "no results"
    )


def _sweep(folder: BatchFolder) -> None:
    plan, repeats = folder.plan, RepeatBudget(folder.plan)
    for turn, subject in enumerate(plan.order):
        started = time.monotonic()
        steps = (Step(subject, index) for index in range(len(plan.launches)))
        results = [result for step in steps for result in _take(folder, turn, step, repeats)]
        _report(
            f"[run {turn + 1}/{len(plan.order)}] {plan.subjects[subject].label}", results, started
        )


def _experiment(folder: BatchFolder) -> None:
    plan, repeats = folder.plan, RepeatBudget(folder.plan)
    experiment = plan.comparing() if plan.purpose == "compare" else plan.bisecting()
    observations: list[Observation] = []
    for turn in count():
        if not (steps := experiment.next_round(observations)):
            return
        started = time.monotonic()
        # One program's launches stay close in time, and chance decides which commit goes first.
        steps.sort(key=lambda step: (step.launch, random.random()))
        fresh = [(step, _take(folder, turn, step, repeats)) for step in steps]
        observations += fresh
        _report(f"[round {turn + 1}]", [it for _, results in fresh for it in results], started)


def _take(folder: BatchFolder, turn: int, step: Step, repeats: RepeatBudget) -> list[Result]:
    if folder.is_asked_to_stop:
        raise _CutShortError("it was cancelled")
    if is_nearly_full(folder.path):
        # A launch could not write its timings down.
        require_space(folder.path)
    wanted = folder.plan.launches[step.launch]
    launching = Launching(at=_now(), turn=turn, subject=step.subject, launch=step.launch)
    folder.record(launching)
    try:
        results = repeats.measure(partial(_launch, folder, launching), wanted.variants)
    except SetupError as error:
        require_space(folder.path)
        folder.record(Launched(at=_now(), results=[], setup_error=str(error)))
        return []
    was_built = not folder.plan.program(step.subject, wanted).failure
    if was_built and any(result.status == "failed" for result in results):
        # Neither a cancelled job nor a full disk is the commit's fault.
        time.sleep(_SECONDS_FOR_A_SIGNAL)
        require_space(folder.path)
    results = [result.model_copy(update={"control": wanted.control}) for result in results]
    folder.record(Launched(at=_now(), results=results))
    return results


def _launch(folder: BatchFolder, launching: Launching, variants: list[str]) -> list[Result]:
    plan = folder.plan
    wanted = plan.launches[launching.launch]
    program = plan.program(launching.subject, wanted)
    env = plan.variables | ({} if wanted.control else plan.subjects[launching.subject].variables)
    if isinstance(program, Command):
        return launch_command(
            program,
            ranks=wanted.ranks,
            nodes=wanted.nodes,
            size=plan.size,
            env=env,
            timeout=plan.launch_timeout,
            log_dir=folder.logs_of(launching),
        )
    return launch(
        program,
        ranks=wanted.ranks,
        nodes=wanted.nodes,
        size=plan.size,
        variants=variants,
        launcher=wanted.launcher,
        env=env,
        timeout=plan.launch_timeout,
        log_dir=folder.logs_of(launching),
    )


def _report(title: str, results: list[Result], started: float) -> None:
    statuses = describe_statuses(Counter(result.status for result in results))
    say(f"{title} {statuses} in {time.monotonic() - started:.1f} s")
    if warning := describe_disturbance(results):
        say(f"  {warning}")
    causes = {
        (result.message or "").partition("\n")[0]: result
        for result in reversed(results)
        if result.status not in ("ok", "unsupported")
    }
    for cause, result in causes.items():
        say(f"  {result.benchmark} {result.variant}, ranks={result.ranks}: {cause}")


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    def ring(*_: object) -> NoReturn:
        raise _CutShortError("it reached its time limit")

    earlier = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds or 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _now() -> datetime:
    return datetime.now(timezone.utc)
