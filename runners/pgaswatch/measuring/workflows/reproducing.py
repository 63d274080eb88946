"""Gives a re-run's result its report and its reproducer."""

from dataclasses import dataclass
from operator import attrgetter

from pydantic import JsonValue

from pgaswatch.batch.outcome import read_outcome
from pgaswatch.batch.plan import BuiltCommit, Launch
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.runs import MAX_MESSAGE_LENGTH, Commit
from pgaswatch.job_documents import MAX_REPRODUCER_BYTES, JobResult
from pgaswatch.measuring.reproducer.archive import archive_of
from pgaswatch.measuring.reproducer.case import Case
from pgaswatch.measuring.reproducer.report import report_of
from pgaswatch.measuring.workflows.ends import largest_change
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.system.text.progress import log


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
    launch = focused.launches[0]
    case = Case(context.config, launch, rerun.size, (old, new), moved, *_as_launched(rerun, launch))
    report = report_of(case, result.explanation)[:MAX_MESSAGE_LENGTH]
    archive = None
    if isinstance(new.programs[case.launch.program], Program):
        archive = archive_of(case, report)
    if archive and len(archive) > MAX_REPRODUCER_BYTES:
        log(f"no reproducer: the sources take more than {MAX_REPRODUCER_BYTES >> 20} MiB")
        archive = None
    return Finding(result.model_copy(update={"report": report}), archive)


def _as_launched(rerun: Rerun, launch: Launch) -> tuple[dict[str, JsonValue], dict[str, str]]:
    """The facts of the node that ran it, and the variables that the runner chose there."""
    same = attrgetter("program", "ranks", "nodes", "counts")
    for folder in rerun.context.batches.named(f"{rerun.name}-*"):
        outcome = read_outcome(folder)
        for measurement in outcome.measurements:
            is_same = same(folder.plan.launches[measurement.launching.launch]) == same(launch)
            if is_same and outcome.started and measurement.records:
                return outcome.started.machine, measurement.records[-1].variables
    return {}, {}
