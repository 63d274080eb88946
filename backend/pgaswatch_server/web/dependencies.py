"""What a route can ask for."""

from collections.abc import Iterator
from typing import Annotated

from celery import Celery
from fastapi import BackgroundTasks, Depends, Path, Request
from sqlalchemy.orm import Session

from pgaswatch_server.broker import wake_worker


def _session(request: Request) -> Iterator[Session]:
    """Rolls back whatever the route did not commit."""
    with Session(request.app.state.engine, expire_on_commit=False) as session:
        yield session


def _celery(request: Request) -> Celery:
    celery: Celery = request.app.state.celery
    return celery


Database = Annotated[Session, Depends(_session)]
Broker = Annotated[Celery, Depends(_celery)]
RowId = Annotated[int, Path(ge=0, lt=2**31)]


def _wake_worker_afterwards(celery: Broker, afterwards: BackgroundTasks) -> None:
    afterwards.add_task(wake_worker, celery)


# For a route that may queue analysis. The doorbell rings once the answer is sent.
WAKES_WORKER = [Depends(_wake_worker_afterwards)]
