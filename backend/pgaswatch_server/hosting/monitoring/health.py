from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError

from pgaswatch_server.detection.failures import count_failures
from pgaswatch_server.platform.core.broker import broker_answers, worker_answers
from pgaswatch_server.platform.core.disk import DISK_IS_FULL
from pgaswatch_server.platform.queue import count_pending
from pgaswatch_server.platform.web.dependencies import Broker, Database, disk_of

router = APIRouter(tags=["health"])


class Health(BaseModel):
    database: bool
    broker: bool
    worker: bool
    disk: bool = Field(description="False when the disk that holds the data is full.")
    detail: str | None = Field(description="Says so in words.")
    pending_analysis: int | None = Field(
        description="0 only when alerts reflect every upload so far; null without the database."
    )
    failed_analyses: int | None = Field(
        description="Series, benchmarks, alerts and projects whose latest analysis failed."
    )


@router.get("/health", responses={503: {"model": Health}})
def get_health(session: Database, celery: Broker, request: Request, response: Response) -> Health:
    broker = broker_answers(celery)
    worker = broker and worker_answers(celery)
    try:
        pending, failed = count_pending(session), count_failures(session)
    except OperationalError:
        pending, failed = None, None
    is_full = disk_of(request).is_full()
    if pending is None or not worker or is_full:
        response.status_code = 503
        response.headers["Retry-After"] = "5"
    return Health(
        database=pending is not None,
        broker=broker,
        worker=worker,
        disk=not is_full,
        detail=DISK_IS_FULL if is_full else None,
        pending_analysis=pending,
        failed_analyses=failed,
    )
