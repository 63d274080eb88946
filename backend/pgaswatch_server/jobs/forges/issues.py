"""Opens an alert's issue."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.triage.schemas import Triage
from pgaswatch_server.alerts.triage.service import triage_one
from pgaswatch_server.jobs.forges.alert_texts import paragraphs_on, report_on
from pgaswatch_server.jobs.forges.connections import asking, connection_of, has_figures
from pgaswatch_server.platform.core.errors import ConflictError
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.projects import Project

# A lock of its own, since one on the alert would make an analysis wait for the forge.
_ISSUE_LOCKS = 2
_CLOCK_ERROR = timedelta(days=1)


def open_issue(session: Session, alert: Alert, actor: str, settings: Settings) -> None:
    project = session.get_one(Project, alert.project_id)
    connection = connection_of(session, project)
    session.execute(select(func.pg_advisory_xact_lock(_ISSUE_LOCKS, alert.id)))
    session.refresh(alert, ["ticket"])
    if alert.ticket:
        raise ConflictError("id", f"alert {alert.id} has a ticket already")
    page_url = f"{settings.public_url}/projects/{project.name}"
    paragraphs = [*paragraphs_on(alert, page_url), report_on(session, alert, page_url)]
    text = "\n\n".join(filter(None, paragraphs))
    topic = f"{project.name} alert {alert.id} {alert.created_at.timestamp()}"
    with asking(connection) as forge:
        connection.is_public = forge.access().is_public
        if not has_figures(project, connection):
            raise ConflictError(
                "id",
                "the project is private and its repository public, and no admin has chosen to "
                "post figures there",
            )
        url = forge.keep_issue(topic, alert.summary, text, alert.created_at - _CLOCK_ERROR)
    triage_one(session, alert, actor, Triage(ticket=url))
