"""What a route can ask for."""

from collections.abc import Iterator
from typing import Annotated

from celery import Celery
from fastapi import Depends, Path, Request
from sqlalchemy.orm import Session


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
