"""Gives a re-run's result its report and its reproducer."""

from dataclasses import dataclass

from pgaswatch.batch.machine import machine_facts
from pgaswatch.batch.outcome import read_outcome
from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.documents import MAX_MESSAGE_LENGTH, Commit
from pgaswatch.job_documents import MAX_REPRODUCER_BYTES, JobResult
from pgaswatch.measure.ends import largest_change
from pgaswatch.measure.reruns import Rerun
from pgaswatch.reproducer.archive import archive_of
from pgaswatch.reproducer.case import Case
from pgaswatch.reproducer.report import report_of
from pgaswatch.suite.build import Program
from pgaswatch.text.progress import log


@dataclass(frozen=True)
class Finding:
    result: JobResult
    reproducer: bytes | None = None
    """A gzipped tar archive."""


def with_reproducer(rerun: Rerun, result: JobResult, base: Commit, head: Commit) -> Finding:
    """Of the series that moved most. A user's own command gets only the report."""
    moved = largest_change(result, "regression") or largest_change(result, "improvement")
    if moved is None:
        return Finding(result)
    focused, context = rerun.focused_on(moved), rerun.context
    old, new = focused.build([base, head])
    if not (isinstance(old, BuiltCommit) and isinstance(new, BuiltCommit)):
        return Finding(result)
    # The node that launched, which is not this one if there was a queue.
    starts = (
        read_outcome(folder).started
        for folder in context.batches.named(f"{rerun.name}-*")
        if folder.plan.counts == focused.counts
    )
    machine = next((start.machine for start in starts if start), machine_facts())
    case = Case(context.config, focused.launches[0], rerun.size, (old, new), moved, machine)
    report = report_of(case, result.explanation)[:MAX_MESSAGE_LENGTH]
    archive = None
    if isinstance(new.programs[case.launch.program], Program):
        archive = archive_of(case, report)
    if archive and len(archive) > MAX_REPRODUCER_BYTES:
        log(f"no reproducer: the sources take more than {MAX_REPRODUCER_BYTES >> 20} MiB")
        archive = None
    return Finding(result.model_copy(update={"report": report}), archive)
