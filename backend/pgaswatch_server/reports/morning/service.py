from datetime import datetime

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.listing import MOST_URGENT_FIRST
from pgaswatch_server.alerts.service import views_of
from pgaswatch_server.platform.models.alerts import INNOCENT_CAUSES, Alert
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.queue import count_requests
from pgaswatch_server.reports.morning.schemas import Morning, SomeAlerts

_MOST_SHOWN = 20
_IS_UNSETTLED = (Alert.kind != "improvement") & Alert.state.in_(["open", "acknowledged"])
_LACKS_A_VERDICT = (
    (Alert.kind == "regression")
    & Alert.shape.in_(["step", "stall"])
    & Alert.cause.not_in(INNOCENT_CAUSES)
    & (func.coalesce(Alert.confirmation["verdict"].as_string(), "pending") == "pending")
)


def morning_of(session: Session, project: Project, since: datetime) -> Morning:
    # An analysis that is under way dates its alerts before now, and stores them later.
    now = session.execute(select(func.now())).scalar_one()
    as_of = None if count_requests(session, project.id) else now

    def alerts(which: ColumnElement[bool]) -> SomeAlerts:
        query = select(Alert).filter_by(project_id=project.id, withdrawn=False, merged_into=None)
        query = query.where(which)
        shown = session.scalars(query.order_by(MOST_URGENT_FIRST).limit(_MOST_SHOWN)).all()
        count = session.execute(query.with_only_columns(func.count(Alert.id))).scalar_one()
        return SomeAlerts(count=count, items=views_of(session, shown))

    is_new = (func.coalesce(Alert.raised_at, Alert.created_at) > since) & ~Alert.suspected
    by_service = select(AlertEvent.alert_id).filter_by(actor=None, action="state")
    jobs = select(Job.alert_id).filter_by(project_id=project.id, state="done")
    has_news = Alert.id.in_(
        by_service.where(AlertEvent.at > since).union(jobs.where(Job.ended_at > since))
    )
    runs = select(func.count(Run.id)).filter_by(project_id=project.id)
    return Morning(
        as_of=as_of,
        worse=alerts(is_new & _IS_UNSETTLED),
        better=alerts(is_new & (Alert.kind == "improvement")),
        updated=alerts(has_news & ~(is_new & _IS_UNSETTLED)),
        unconfirmed=alerts(_IS_UNSETTLED & (Alert.suspected | _LACKS_A_VERDICT)),
        run_count=session.execute(
            runs.where(Run.started_at > since, IS_NOT_RETRACTED)
        ).scalar_one(),
    )
