"""Keeps an error in one part of an analysis from stopping the others, and records it."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import delete, func, select, tuple_
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Session

from pgaswatch_server.detection.schemas import AnalysisFailureView, Stage
from pgaswatch_server.platform.models.analysis import AnalysisFailure
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import SeriesGroup
from pgaswatch_server.platform.web.paging import Page, PageRequest

logger = logging.getLogger(__name__)


class Failures:
    """The failures of one stage of one analysis."""

    def __init__(self, session: Session, project_id: int, stage: Stage) -> None:
        self._session, self._project_id, self._stage = session, project_id, stage
        self.recorded: list[AnalysisFailure] = []

    def clear_earlier(self, groups: Collection[SeriesGroup] | None = None) -> bool:
        """True if there were any."""
        earlier = delete(AnalysisFailure).filter_by(project_id=self._project_id, stage=self._stage)
        if groups is not None:
            group = AnalysisFailure.machine, AnalysisFailure.config, AnalysisFailure.benchmark
            earlier = earlier.where(tuple_(*group).in_(list(groups)))
        return bool(self._session.scalars(earlier.returning(AnalysisFailure.id)).all())

    @contextmanager
    def isolating(self, part: Series | SeriesGroup | str | None) -> Iterator[None]:
        """For work that writes nothing until it has succeeded. A string names a machine."""
        try:
            yield
        except DBAPIError:
            # A database error aborts the transaction, and only a savepoint can recover from that.
            raise
        except Exception as error:
            self._record(part, error)

    @contextmanager
    def rolling_back(self, part: SeriesGroup | None) -> Iterator[None]:
        """For work that writes. A lost connection or a deadlock is retried at the next poll."""
        try:
            with self._session.begin_nested():
                yield
        except OperationalError:
            raise
        except Exception as error:
            self._record(part, error)

    def _record(self, part: Series | SeriesGroup | str | None, error: Exception) -> None:
        place: dict[str, object] = {"machine": part}
        if isinstance(part, Series | SeriesGroup):
            place = {field: getattr(part, field) for field in SeriesGroup._fields}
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


def list_failures(
    session: Session, project: Project, paging: PageRequest
) -> Page[AnalysisFailureView]:
    query = select(AnalysisFailure).filter_by(project_id=project.id)
    return paging.fetch(
        session, query, AnalysisFailure.id, lambda row: AnalysisFailureView.model_validate(row[0])
    )
