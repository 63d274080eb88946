"""What each re-run job has found, in the few fields that an alert needs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch.documents.code_changes import CodeChanges
from pgaswatch.documents.profiles import FunctionCost
from pgaswatch.documents.runs import series_key
from pgaswatch.job_documents import (
    Comparison,
    JobKind,
    JobRequest,
    JobResult,
    JobVerdict,
    MergedCommits,
    SeriesName,
)
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.results.series.joins import Joins, digest_of

# Takes the id of a job's alert, and the hashes of its base and head.
_Choice = Callable[[int, str, str], bool]


class Finding(BaseModel):
    kind: JobKind
    base: str
    head: str
    series: list[SeriesName]
    verdict: JobVerdict | None = None
    comparisons: list[Comparison] = []
    good_commit: str | None = None
    bad_commit: str | None = None
    skipped: list[str] = []
    inside_merge: MergedCommits | None = None
    code_changes: CodeChanges | None = None
    is_explained: bool = False
    functions: list[FunctionCost] = []
    is_same_count: bool = False
    is_intermittent: bool = False


class Rerun(NamedTuple):
    job_id: int
    alert_id: int
    is_pending: bool
    finding: Finding
    digests: dict[str, bytes]
    """Of the series in which each one that it launched counts today, by `key_of`."""


def confirms(verdict: JobVerdict | None, worst: Comparison | None) -> bool:
    """A series that broke says nothing of the slowdown that was suspected in it."""
    return verdict == "regression" or bool(verdict == "broke" and worst and worst.intermittent)


def key_of(series: SeriesName) -> str:
    return series_key(**series.model_dump())


def finding_of(job: Job) -> Finding:
    request = JobRequest.model_validate(job.request)
    series = [suspect.series for suspect in request.suspects]
    finding = Finding(kind=request.kind, base=request.base or "", head=request.head, series=series)
    finding.is_intermittent = any(suspect.intermittent for suspect in request.suspects)
    if job.result is None:
        return finding
    result = JobResult.model_validate(job.result)
    for name in ("verdict", "good_commit", "bad_commit", "skipped", "inside_merge", "code_changes"):
        setattr(finding, name, getattr(result, name))
    finding.comparisons = result.comparisons if request.kind == "compare" else []
    if found := result.explanation:
        finding.is_explained, finding.series = True, [found.series]
        # A command's request may name tags.
        finding.base, finding.head = result.base or finding.base, result.head
        finding.functions = found.profile.leading() if found.profile else []
        finding.is_same_count = bool(
            found.instructions and found.instructions.verdict == "unchanged"
        )
    return finding


class Reruns:
    """Some of a project's re-runs. Each is evidence about series, whichever alert has them."""

    def __init__(self, session: Session, project_id: int, is_wanted: _Choice) -> None:
        self._of_series: dict[bytes, list[Rerun]] = defaultdict(list)
        self._of_alert: dict[int | None, list[Rerun]] = defaultdict(list)
        for rerun in _load(session, project_id, is_wanted):
            self._of_alert[rerun.alert_id].append(rerun)
            for digest in rerun.digests.values():
                self._of_series[digest].append(rerun)

    def about(self, digests: Sequence[bytes], or_queued_for: int | None) -> list[Rerun]:
        """Oldest first."""
        found = [rerun for digest in digests for rerun in self._of_series.get(digest, ())]
        by_job = {rerun.job_id: rerun for rerun in [*found, *self._of_alert.get(or_queued_for, ())]}
        return [by_job[job_id] for job_id in sorted(by_job)]


def _load(session: Session, project_id: int, is_wanted: _Choice) -> Iterator[Rerun]:
    of_alerts = (Job.project_id == project_id) & Job.alert_id.is_not(None)
    # Cancelling is the undo of asking.
    of_alerts &= (Job.state != "cancelled") | Job.created_by.is_(None)
    ends = (
        func.coalesce(Job.finding[end].as_string(), Job.request[end].as_string(), "")
        for end in ("base", "head")
    )
    briefly = session.execute(select(Job.id, Job.alert_id, *ends).where(of_alerts))
    wanted = Job.id == any_of(job_id for job_id, *brief in briefly if is_wanted(*brief))
    fresh = {}
    for stored in session.scalars(select(Job).where(wanted, Job.finding.is_(None))).all():
        fresh[stored.id] = finding_of(stored)
        # Only these can no longer change. They come from an export or an earlier release.
        if stored.state in ("done", "failed"):
            stored.finding = fresh[stored.id].model_dump(mode="json")
    columns = Job.id, Job.alert_id, Job.state, Job.machine, Job.config, Job.finding
    joins = Joins(session, project_id)
    for job in session.execute(select(*columns).where(wanted)):
        if job.finding is None and job.id not in fresh:
            continue
        finding = fresh.get(job.id) or Finding.model_validate(job.finding)
        place = {"machine": job.machine, "config": job.config}
        digests = {
            key_of(series): digest_of(joins.follow(place | series.model_dump()))
            for series in finding.series
        }
        yield Rerun(job.id, job.alert_id, job.state in UNFINISHED, finding, digests)
