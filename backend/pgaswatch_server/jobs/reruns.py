"""Queues the jobs that confirm and bisect alerts."""

import math
from collections.abc import Sequence
from functools import cache, partial

from sqlalchemy import Text, cast, exists, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import JobRequest, LeaseRequest, SeriesName, Suspect
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.analysis.service import regrouping
from pgaswatch_server.alerts.grouping.findings import Finding, confirms, finding_of
from pgaswatch_server.alerts.schemas import Confirmation
from pgaswatch_server.history.queries import ids_of
from pgaswatch_server.history.timeline import Timeline, load_timeline
from pgaswatch_server.jobs.service import IS_BEING_RERUN, queue_job, was_queued
from pgaswatch_server.platform.core.errors import ConflictError
from pgaswatch_server.platform.models.alerts import INNOCENT_CAUSES, Alert, Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.stale_ranges import Stale

_MOST_SUSPECTS = 8
# An agent asks again after each job, so more would only keep it waiting.
_MOST_QUEUED_AT_ONCE = 20
# Lower than users' jobs. Bisecting one alert comes before confirming the next.
_CONFIRMATION_PRIORITY, _BISECTION_PRIORITY = -20, -10


def queue_confirmations(session: Session, project: Project, agent: LeaseRequest) -> None:
    """Called when an agent asks for work, so no jobs pile up for a machine without an agent."""
    in_config = exists().where(
        Change.alert_id == Alert.id, Change.series_id == Series.id, Series.config == agent.config
    )
    # A commit may have come on the same night as a new environment. Only a re-run can tell.
    with_new_environment = exists().where(
        Change.alert_id == Alert.id, ~Change.control, cast(Change.environment_changes, Text) != "{}"
    )
    is_wanted = (Alert.kind == "regression") & (Alert.shape == "step")
    if agent.judges_rates:
        is_wanted |= exists().where(Change.alert_id == Alert.id, Change.is_intermittent)
    query = (
        select(Alert.id)
        .filter_by(project_id=project.id, machine=agent.machine, withdrawn=False, merged_into=None)
        .where(is_wanted)
        .where(Alert.cause.not_in(INNOCENT_CAUSES) | with_new_environment, ~IS_BEING_RERUN)
        .where(Alert.state.in_(["open", "acknowledged"]), Alert.confirmation.is_(None), in_config)
        .order_by(Alert.id.desc())
        .with_for_update(skip_locked=True, of=Alert)
    )
    timeline_of, queued = cache(partial(load_timeline, session, project)), 0
    for alert_id in session.scalars(query).all():
        alert = session.get_one(Alert, alert_id)
        queued += bool(_queue_confirmation(session, alert, timeline_of(alert.branch), agent.config))
        if queued == _MOST_QUEUED_AT_ONCE:
            break


def confirm_again(session: Session, alert: Alert, actor: str) -> Job:
    session.refresh(alert, ["confirmation"], with_for_update=True)
    unfinished = select(Job.id).where(Job.alert_id == alert.id, Job.state.in_(UNFINISHED))
    if job_id := session.scalar(unfinished.limit(1)):
        raise ConflictError("id", f"job {job_id} is already working on alert {alert.id}")
    timeline = load_timeline(session, session.get_one(Project, alert.project_id), alert.branch)
    job = _queue_confirmation(session, alert, timeline, actor=actor)
    if not job:
        raise ConflictError(
            "id", f"alert {alert.id} has no slower or intermittent series to run again"
        )
    return job


def _bisect_if_needed(session: Session, job: Job, finding: Finding) -> None:
    request, worst = JobRequest.model_validate(job.request), next(iter(finding.comparisons), None)
    is_confirmed = finding.kind == "compare" and worst and confirms(finding.verdict, worst)
    code = finding.code_changes
    is_layout = code and code.is_same and not code.is_shuffled
    if (
        is_confirmed
        and worst
        and (worst.slowdown or worst.intermittent)
        and not (is_layout or _is_one_commit(session, job, request))
    ):
        update = {
            "kind": "bisect",
            "suspects": [worst.as_suspect()],
            "priority": _BISECTION_PRIORITY,
        }
        queue_job(session, job.project_id, request.model_copy(update=update), None, job.alert_id)


def _is_one_commit(session: Session, job: Job, request: JobRequest) -> bool:
    """A merge is not one: the commits that it brings in can be bisected."""
    parents = select(Commit.parents).filter_by(project_id=job.project_id, hash=request.head)
    return session.execute(parents).scalar_one() == [request.base]


def _changes_of(
    session: Session, alert: Alert, timeline: Timeline, config: str | None
) -> list[Change]:
    """The largest changes of one config, on the fewest nodes that show the slowdown well."""
    query = select(Change).filter_by(alert_id=alert.id, control=False)
    query = query.where(
        ((Change.kind == "regression") & (Change.size > 0)) | Change.is_intermittent
    )
    changes = [
        change
        for change in session.scalars(query.order_by(Change.size.desc(), Change.evidence.desc()))
        if config in (None, change.series.config)
    ]
    changes = [change for change in changes if not change.pooled] or changes
    if not changes:
        return []
    # A merged alert has changes at other commits too, and some may have recovered.
    changes = [change for change in changes if change.returned_commit_id is None] or changes
    changes = [each for each in changes if each.is_intermittent == changes[0].is_intermittent]
    spans = [_plausible_span(change, timeline) for change in changes]
    changes = [change for change, span in zip(changes, spans, strict=True) if span & spans[0]]
    large = [change for change in changes if change.size >= changes[0].size / 2]
    if not large:
        return []
    cheapest = min(large, key=lambda change: change.series.nodes).series
    place = cheapest.config, cheapest.nodes
    return [change for change in large if (change.series.config, change.series.nodes) == place][
        :_MOST_SUSPECTS
    ]


def _queue_confirmation(
    session: Session,
    alert: Alert,
    timeline: Timeline,
    config: str | None = None,
    actor: str | None = None,
) -> Job | None:
    project = session.get_one(Project, alert.project_id)
    changes = _changes_of(session, alert, timeline, config)
    ends = _plausible_range(changes, timeline) if changes else None
    if ends is None:
        return None
    base, head = (session.get_one(Commit, commit_id).hash for commit_id in ends)
    request = JobRequest(
        kind="compare",
        project=project.name,
        machine=alert.machine,
        config=changes[0].series.config,
        base=base,
        head=head,
        priority=0 if actor else _CONFIRMATION_PRIORITY,
        suspects=[
            Suspect(
                series=SeriesName.model_validate(change.series, from_attributes=True),
                slowdown=math.expm1(min(change.size, 700)),
                intermittent=change.rate and change.rate["in_launches"],
            )
            for change in changes
        ],
    )
    if actor is None and was_queued(session, alert, request):
        return None
    job = queue_job(session, project.id, request, actor, alert.id)
    pending = Confirmation(job_id=job.id, verdict="pending", base=base, head=head)
    alert.confirmation = alert.confirmation or pending.model_dump(mode="json")
    return job


def _plausible_range(changes: Sequence[Change], timeline: Timeline) -> tuple[int, int] | None:
    """The whole range of plausible commits. A re-run that missed the step would clear it."""
    spans = [_plausible_span(change, timeline) for change in changes]
    if not all(spans):
        return None
    sharpest = min(spans, key=len)
    return timeline.commit_ids[sharpest.good], timeline.commit_ids[sharpest.bad]


def _plausible_span(change: Change, timeline: Timeline) -> Span:
    return timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)


def update_alert(session: Session, job: Job) -> None:
    if job.alert_id is not None:
        session.flush()
        with regrouping(session, alert := session.get_one(Alert, job.alert_id)) as stale:
            finding = finding_of(job)
            job.finding = finding.model_dump(mode="json")
            _bisect_if_needed(session, job, finding)
            # Other alerts may hold its series by now.
            ids = ids_of(session, job.project_id, [finding.base, finding.head])
            if finding.base in ids and finding.head in ids:
                stale.append(Stale(alert.machine, ids[finding.base], ids[finding.head], reach=0))
