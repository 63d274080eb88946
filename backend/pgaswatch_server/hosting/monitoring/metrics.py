"""The Prometheus metrics route."""

from collections.abc import Iterator

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CollectorRegistry, Gauge, generate_latest
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.notifications.service import IS_NOTIFIABLE
from pgaswatch_server.detection.failures import count_failures
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.notifications import Destination
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.platform.queue import count_follow_ups, count_pending
from pgaswatch_server.platform.web.dependencies import Database

router = APIRouter(tags=["operations"])


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(session: Database) -> bytes:
    """Needs a token that reads the whole server."""
    stored = CollectorRegistry()
    for name, meaning, value in _facts(session):
        Gauge(f"pgaswatch_{name}", meaning, registry=stored).set(value)
    return generate_latest() + generate_latest(stored)


def _facts(session: Session) -> Iterator[tuple[str, str, float]]:
    yield "pending_analysis", "Work that alerts wait for.", count_pending(session)
    yield "failed_analyses", "Parts whose latest analysis failed.", count_failures(session)
    yield "pending_reviews", "Series groups awaiting a full analysis.", count_follow_ups(session)
    count = select(func.count())
    for name, meaning, query in [
        ("runs", "Runs stored.", count.select_from(Run)),
        (
            "open_alerts",
            "Regressions and failures.",
            count.where(IS_NOTIFIABLE, Alert.state == "open"),
        ),
        ("queued_jobs", "Jobs that no agent has.", count.where(Job.state == "queued")),
        ("failing_destinations", "Not reached last time.", count.where(Destination.failures > 0)),
        ("database_bytes", "Size on disk.", select(func.pg_database_size(func.current_database()))),
    ]:
        yield name, meaning, session.execute(query).scalar_one()
