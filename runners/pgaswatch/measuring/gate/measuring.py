"""Builds two commits and compares, bisects or explains them on the spot. No server is needed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from uuid import uuid4

from pgaswatch.documents.counts import counted_metric
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.config.fingerprint import digest
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.measuring.workflows.bisecting import bisect
from pgaswatch.measuring.workflows.context import RunnerContext, open_context
from pgaswatch.measuring.workflows.explaining import explain
from pgaswatch.measuring.workflows.pull_requests import with_explanation
from pgaswatch.measuring.workflows.reproducing import Finding, with_reproducer
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.measuring.workflows.selection import require_counted, select_launches
from pgaswatch.measuring.workflows.suspects import with_code_changes
from pgaswatch.statistics.constants import FEWEST_ROUNDS, MOST_ROUNDS
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.secrets import mask_model


@dataclass(frozen=True)
class Ends:
    """Two commits that are ready to be launched."""

    rerun: Rerun
    base: Commit
    head: Commit

    def compare(self, *, reproducer: bool, explains: bool = False) -> Finding:
        result = self.rerun.compare(self.base, self.head)
        result = with_code_changes(self.rerun, result, self.base, self.head)
        if explains:
            result = with_explanation(self.rerun, result, self.base, self.head)
        return self._with_reproducer(result) if reproducer else Finding(mask_model(result))

    def explain(self) -> Finding:
        return self._with_reproducer(explain(self.rerun, self.base, self.head))

    def bisect(self) -> JobResult:
        return mask_model(bisect(self.rerun, self.base, self.head))

    def _with_reproducer(self, result: JobResult) -> Finding:
        finding = with_reproducer(self.rerun, result, self.base, self.head)
        return Finding(mask_model(finding.result), finding.reproducer)


@contextmanager
def open_ends(
    config: RunnerConfig,
    base: str,
    head: str,
    choices: Choices,
    *,
    exact: bool | None,
    resumes: bool,
) -> Iterator[Ends]:
    """With `resumes`, the same command goes on from where it was interrupted.

    If `exact` is None, it holds for two releases, as on the server.
    """
    config = choices.applied_to(config)
    with open_context(config) as context:
        history = context.history
        named, new = history.fetch_revision(base), history.fetch_revision(head)
        if exact is None:
            exact = all(history.name_of(end) != end.hash[:7] for end in (named, new))
        old = named if exact else history.fork_point(named, new)
        if old != named:
            log(f"comparing with the merge base, {history.title_of(old)}")

        started, name = time.time(), f"gate-{uuid4().hex}"
        command = [resumes, old.hash, new.hash, asdict(choices), config.model_dump(mode="json")]
        name_file = context.workspace.bisections / digest(*command)
        if name_file.exists():
            name = name_file.read_text()
            log("going on from where this bisection was interrupted")
        elif resumes:
            name_file.parent.mkdir(exist_ok=True)
            write_atomically(name_file, name)
        try:
            with context.batches.cancelled_on_error(f"{name}-*"):
                yield Ends(_rerun(context, name, choices), old, new)
        except PgaswatchError:
            # Going on would only meet the same error in the same batches.
            name_file.unlink(missing_ok=True)
            raise
        name_file.unlink(missing_ok=True)
        context.prune(started)


def _rerun(context: RunnerContext, name: str, choices: Choices) -> Rerun:
    config, metrics = context.config, list(choices.metrics)
    launches = select_launches(config, choices.families, choices.variants, choices.ranks)
    if not launches:
        raise InputError("no benchmark in the config has those families, variants and ranks")
    if choices.counts or "time" not in config.suite.measure:
        launches = require_counted(launches, config)
        metrics = [counted_metric(metric) for metric in metrics]
    elif choices.most_rounds and choices.most_rounds < FEWEST_ROUNDS:
        raise InputError(f"--max-rounds: a verdict on times needs at least {FEWEST_ROUNDS}")
    return Rerun(
        context,
        name,
        [launch.model_copy(update={"selectors": metrics}) for launch in launches],
        config.suite.size,
        config.budget.node_hours_per_job,
        metrics=metrics,
        most_rounds=min(choices.most_rounds or MOST_ROUNDS, MOST_ROUNDS),
        most_seconds=choices.most_minutes and 60 * choices.most_minutes,
    )
