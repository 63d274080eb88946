"""Runs a plan, and writes each launch to the journal as soon as it ends."""

import platform
import random
import time
from collections import Counter
from datetime import datetime, timezone
from functools import partial

from pgaswatch.batch.adaptive import run_adaptively
from pgaswatch.batch.experiments import Report, Take, run_experiment
from pgaswatch.batch.folder import (
    STOPPED_FROM_OUTSIDE,
    BatchFolder,
    Ended,
    Launched,
    Launching,
    Started,
)
from pgaswatch.batch.hosts import AllocatedHosts
from pgaswatch.batch.layouts import Layouts
from pgaswatch.batch.machine import machine_facts
from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.batch.profiling import profile_launch
from pgaswatch.batch.repeats import RepeatBudget
from pgaswatch.batch.starts import Hangs, start_timeout
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.commands import Command, launch_command
from pgaswatch.batch.suite.counting import COUNT_ARGUMENT, without_valgrinds_failures
from pgaswatch.batch.suite.disturbance import describe_disturbance
from pgaswatch.batch.suite.launch import launch
from pgaswatch.batch.suite.placement import describe_shared_cores, read_records
from pgaswatch.documents.runs import Result
from pgaswatch.errors import SetupError
from pgaswatch.statistics.experiments.samples_by_series import Step
from pgaswatch.system.disk import is_nearly_full, require_space
from pgaswatch.system.environment import NO_VARIABLES, Variables
from pgaswatch.system.interrupts import TimeLimitError, sleep, time_limit
from pgaswatch.system.processes import NEVER_BEGAN
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.secrets import learn_secrets

# A scheduler signals a job's processes one by one, and the ranks may die before we hear of it.
_SECONDS_FOR_A_SIGNAL = 1.0
_PAGE_BYTES = 4096


class _StoppedEarlyError(Exception):
    pass


def execute(folder: BatchFolder, submission: str, env: Variables = NO_VARIABLES) -> None:
    """`env` is for a batch that runs in this process; a scheduler's job has inherited its own."""
    if not folder.claim():
        return
    scripts = [each.script for each in folder.plan.all_programs if isinstance(each, Command)]
    learn_secrets(folder.plan.variables, scripts)
    for setting in folder.plan.by_config.values():
        learn_secrets(setting.variables, [" ".join(setting.launcher or [])])
    hosts = AllocatedHosts.find(folder.plan.nodes, env)
    folder.record(
        Started(
            at=_now(),
            submission=submission,
            host=platform.node(),
            machine=machine_facts(),
            allocation=hosts.names,
        )
    )
    try:
        with time_limit(folder.plan.limit_seconds):
            take = partial(
                _take,
                folder,
                env,
                hosts,
                RepeatBudget(folder.plan),
                Layouts(folder, env),
                Hangs(folder.plan),
            )
            sweep = run_adaptively if folder.plan.baselines else _run_in_order
            run = run_experiment if folder.plan.is_experiment else sweep
            run(folder.plan, take, _Reporter())
    except TimeLimitError:
        folder.record(Ended(at=_now(), cut_short="it reached its time limit"))
    except _StoppedEarlyError as error:
        folder.record(Ended(at=_now(), cut_short=str(error)))
    except KeyboardInterrupt:
        folder.record(Ended(at=_now(), cut_short=STOPPED_FROM_OUTSIDE))
        raise
    else:
        folder.record(Ended(at=_now()))


def describe_statuses(statuses: Counter[str]) -> str:
    return (
        ", ".join(f"{number} {status}" for status, number in statuses.most_common()) or "no results"
    )


def _run_in_order(plan: Plan, take: Take, report: Report) -> None:
    for turn, build in enumerate(plan.order):
        results = [
            result
            for index, wanted in enumerate(plan.launches)
            if plan.builds[build].takes(wanted)
            for result in take(turn, Step(build, index), wanted)
        ]
        if plan.purpose != "profile" and any(map(plan.builds[build].takes, plan.launches)):
            report(f"[run {turn + 1}/{len(plan.order)}] {plan.builds[build].label}", results)


def _take(
    folder: BatchFolder,
    env: Variables,
    hosts: AllocatedHosts,
    repeats: RepeatBudget,
    layouts: Layouts,
    hangs: Hangs,
    turn: int,
    step: Step,
    wanted: Launch,
) -> list[Result]:
    if folder.is_asked_to_stop:
        raise _StoppedEarlyError("it was cancelled")
    if hangs.has_given_up(step.build, wanted):
        return []
    if is_nearly_full(folder.path):
        # A launch could not write its timings down.
        require_space(folder.path)
    program = layouts.next(step) or folder.plan.program(step.build, wanted)
    launching = Launching(at=_now(), turn=turn, build=step.build, launch=step.launch)
    folder.record(launching)
    try:
        start = partial(_launch, folder, env, launching, wanted, program)
        results = repeats.measure(start, wanted.variants)
    except SetupError as error:
        require_space(folder.path)
        _require_all(hosts)
        folder.record(Launched(at=_now(), results=[], setup_error=str(error)))
        hangs.record(step.build, wanted, hung=_never_began(str(error)))
        return []
    was_built = not program.failure
    if was_built and any(result.status == "failed" for result in results):
        # Neither a cancelled job nor a full disk is the commit's fault.
        sleep(_SECONDS_FOR_A_SIGNAL)
        require_space(folder.path)
    if was_built and any(result.status in ("failed", "timeout") for result in results):
        _require_all(hosts)
    results = [result.model_copy(update={"control": wanted.control}) for result in results]
    records = read_records(folder.logs_of(launching))
    folder.record(Launched(at=_now(), results=results, records=records))
    if turn == 0 and (sharing := describe_shared_cores(records)):
        log(f"  {wanted.program} on {wanted.ranks} ranks: {sharing}")
    if was_built and isinstance(program, Program):
        hung = bool(results) and all(_never_began(result.message or "") for result in results)
        hangs.record(step.build, wanted, hung=hung)
    return results


def _never_began(message: str) -> bool:
    return NEVER_BEGAN in message.partition("\n")[0]


def _require_all(hosts: AllocatedHosts) -> None:
    """A lost host is not the commit's fault. The launch's timings are salvaged from its output."""
    if loss := hosts.describe_loss():
        raise _StoppedEarlyError(loss)


def _launch(
    folder: BatchFolder,
    env: Variables,
    launching: Launching,
    wanted: Launch,
    program: Program | Command,
    variants: list[str],
) -> list[Result]:
    plan = folder.plan
    env = {**env, **plan.variables_of(launching.build, wanted)}
    if isinstance(program, Command):
        # All that we can move in a user's program is its stack, by the size of its environment.
        bytes_more = random.Random(f"{plan.seed} {launching.turn}").randrange(_PAGE_BYTES)
        env = {**env, "PGASWATCH_PADDING": "x" * bytes_more}
        return launch_command(
            program,
            ranks=wanted.ranks,
            nodes=wanted.nodes,
            size=plan.size,
            env=env,
            timeout=plan.launch_timeout,
            log_dir=folder.logs_of(launching),
        )

    def start(prepared: Program) -> list[Result]:
        results = launch(
            prepared,
            ranks=wanted.ranks,
            nodes=wanted.nodes,
            size=plan.size,
            variants=variants,
            launcher=plan.launcher_of(launching.build, wanted),
            env=env,
            timeout=plan.launch_timeout,
            start_timeout=start_timeout(plan, wanted),
            log_dir=folder.logs_of(launching),
        )
        return without_valgrinds_failures(results)

    program = program.selecting(wanted.selectors)
    if plan.purpose == "profile":
        profile_launch(start, program, folder.logs_of(launching), env, counts=wanted.counts)
        return []
    return start(program.given(COUNT_ARGUMENT) if wanted.counts else program)


class _Reporter:
    """Logs each turn's results, with the time since the turn before."""

    def __init__(self) -> None:
        self._started = time.monotonic()

    def __call__(self, title: str, results: list[Result]) -> None:
        _report(title, results, self._started)
        self._started = time.monotonic()


def _report(title: str, results: list[Result], started: float) -> None:
    statuses = describe_statuses(Counter(result.status for result in results))
    log(f"{title} {statuses} in {time.monotonic() - started:.1f} s")
    if warning := describe_disturbance(results):
        log(f"  {warning}")
    causes = {
        (result.message or "").partition("\n")[0]: result
        for result in reversed(results)
        if result.status not in ("ok", "unsupported")
    }
    for cause, result in causes.items():
        log(f"  {result.benchmark} {result.variant}, ranks={result.ranks}: {cause}")


def _now() -> datetime:
    return datetime.now(timezone.utc)
