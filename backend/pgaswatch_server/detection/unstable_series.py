"""Unstable series: those that keep switching between modes, whose switches raise no alert."""

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.revisits import RECENT_COMMITS
from pgaswatch_server.detection.schemas import UnstableSeries
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest


def record_switches(series: Series, state: SeriesState | None) -> None:
    recent = state.detected.switches[-RECENT_COMMITS:] if state else np.zeros(0)
    sizes = np.abs(recent[recent != 0])
    series.switches = len(sizes)
    series.mode_ratio = round(float(np.exp(min(np.median(sizes), 700))), 3) if len(sizes) else None


def list_unstable_series(
    session: Session, project: Project, paging: PageRequest
) -> Page[UnstableSeries]:
    query = select(Series).filter_by(project_id=project.id, muted=False).where(Series.switches > 0)
    return paging.fetch(
        session, query, Series.id, lambda row: UnstableSeries.model_validate(row.Series)
    )
