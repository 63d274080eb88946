"""Keeps an error in one part of an analysis from stopping the others, and records it."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from sqlalchemy import delete, func, select, tuple_
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Session

from pgaswatch_server.analysis.models import AnalysisFailure
from pgaswatch_server.series.families import Family
from pgaswatch_server.series.models import Series

logger = logging.getLogger(__name__)

Stage = Literal["changes", "alerts", "project"]


class Failures:
    """Those of one stage of one analysis."""

    def __init__(self, session: Session, project_id: int, stage: Stage) -> None:
        self._session, self._project_id, self._stage = session, project_id, stage
        self.recorded: list[AnalysisFailure] = []

    def clear_earlier(self, families: Collection[Family] | None = None) -> bool:
        """True if there were any."""
        earlier = delete(AnalysisFailure).filter_by(project_id=self._project_id, stage=self._stage)
        if families is not None:
            family = AnalysisFailure.machine, AnalysisFailure.config, AnalysisFailure.benchmark
            earlier = earlier.where(tuple_(*family).in_(list(families)))
        return bool(self._session.scalars(earlier.returning(AnalysisFailure.id)).all())

    @contextmanager
    def isolating(self, part: Series | Family | str | None) -> Iterator[None]:
        """For work that writes nothing until it has succeeded. A text names a machine."""
        try:
            yield
        except DBAPIError:
            # It has ended the transaction, which only a savepoint can undo.
            raise
        except Exception as error:
            self._record(part, error)

    @contextmanager
    def rolling_back(self, part: Family | None) -> Iterator[None]:
        """For work that writes. A lost connection or a deadlock is left to the next sweep."""
        try:
            with self._session.begin_nested():
                yield
        except OperationalError:
            raise
        except Exception as error:
            self._record(part, error)

    def _record(self, part: Series | Family | str | None, error: Exception) -> None:
        place: dict[str, object] = {"machine": part}
        if isinstance(part, Series | Family):
            place = {field: getattr(part, field) for field in Family._fields}
        if isinstance(part, Series):
            place["series_id"] = part.id
        place |= {"project_id": self._project_id, "stage": self._stage}
        logger.error("a part of the analysis failed", exc_info=error, extra=place)
        self.recorded.append(AnalysisFailure(**place, error=type(error).__name__))
        self._session.add(self.recorded[-1])


def count_failures(session: Session) -> int:
    return session.execute(select(func.count()).select_from(AnalysisFailure)).scalar_one()


def failing_projects(session: Session) -> list[int]:
    return list(session.scalars(select(AnalysisFailure.project_id).distinct()))
