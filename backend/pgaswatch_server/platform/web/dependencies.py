"""FastAPI dependencies that routes share."""

from collections.abc import AsyncIterator
from typing import Annotated

from celery import Celery
from fastapi import BackgroundTasks, Depends, HTTPException, Path, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.broker import wake_worker
from pgaswatch_server.platform.core.disk import DISK_IS_FULL, DataDisk
from pgaswatch_server.platform.core.settings import Settings


async def _session(request: Request) -> AsyncIterator[Session]:
    """Rolls back whatever the route did not commit."""
    # Requests wait here, not in the pool: there they would hold every thread, and those that have
    # a connection could never finish.
    async with request.app.state.database_slots:
        session = Session(request.app.state.engine, expire_on_commit=False)
        try:
            yield session
        finally:
            await run_in_threadpool(session.close)


async def _celery(request: Request) -> Celery:
    celery: Celery = request.app.state.celery
    return celery


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def disk_of(request: Request) -> DataDisk:
    disk: DataDisk = request.app.state.disk
    return disk


def _require_room(request: Request) -> None:
    if disk_of(request).is_full():
        raise HTTPException(503, DISK_IS_FULL, {"Retry-After": "60"})


# For uploads. The last of the room is kept for the database's own work, and for deletions.
NEEDS_ROOM = [Depends(_require_room)]
Database = Annotated[Session, Depends(_session, scope="function")]
Broker = Annotated[Celery, Depends(_celery)]
RowId = Annotated[int, Path(ge=0, lt=2**31)]


async def _wake_worker_afterwards(celery: Broker, afterwards: BackgroundTasks) -> None:
    afterwards.add_task(wake_worker, celery)


# For a route that may queue analysis. A worker is woken after the response is sent.
WAKES_WORKER = [Depends(_wake_worker_afterwards)]
