"""Prometheus metrics, and a line in the log for each write or fault."""

import logging
import time
from collections.abc import Iterator
from http import HTTPMethod

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from sqlalchemy import func, select
from sqlalchemy.orm import Session
from starlette.types import Message, Receive, Scope, Send

from pgaswatch_server.alerts.models import Alert
from pgaswatch_server.analysis.failures import count_failures
from pgaswatch_server.analysis.queue import count_follow_ups, count_pending
from pgaswatch_server.jobs.models import Job
from pgaswatch_server.notifications.models import Destination
from pgaswatch_server.notifications.service import IS_NEWS
from pgaswatch_server.runs.models import Run
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.middleware import HttpMiddleware

logger = logging.getLogger(__name__)
router = APIRouter(tags=["operations"])

_REQUESTS = Histogram(
    "pgaswatch_request_seconds", "Time to an answer's start.", ["method", "route", "status"]
)
# An idle agent makes these every minute.
_ROUTINE = ("lease_job", "reserve_commits", "report_on_job")


class ObserveRequests(HttpMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        def observe(status: int) -> None:
            seconds = time.perf_counter() - started
            # Names and not paths, which a caller could vary without end.
            route = getattr(scope.get("route"), "name", "none")
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            _REQUESTS.labels(method, route, status).observe(seconds)
            if status >= 500 or (method != "GET" and (status >= 400 or route not in _ROUTINE)):
                facts = {"method": method, "path": scope["path"], "status": status}
                logger.info("request", extra={**facts, "seconds": round(seconds, 4)})

        async def observed_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                observe(message["status"])
            await send(message)

        try:
            await self.app(scope, receive, observed_send)
        except Exception:
            observe(500)
            raise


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
    yield "pending_reviews", "Families that have only had a quick look.", count_follow_ups(session)
    count = select(func.count())
    for name, meaning, query in [
        ("runs", "Runs stored.", count.select_from(Run)),
        ("open_alerts", "Regressions and failures.", count.where(IS_NEWS, Alert.state == "open")),
        ("queued_jobs", "Jobs that no agent has.", count.where(Job.state == "queued")),
        ("failing_destinations", "Not reached last time.", count.where(Destination.failures > 0)),
        ("database_bytes", "Size on disk.", select(func.pg_database_size(func.current_database()))),
    ]:
        yield name, meaning, session.execute(query).scalar_one()
