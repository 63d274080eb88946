"""Unstable series: those that keep flipping between levels. Their flips raise no alert."""

import math
from statistics import median

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import HINDSIGHT
from pgaswatch_server.detection.schemas import UnstableSeries
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest


def record_flips(series: Series, track: Track | None) -> None:
    flips = track.changes.flips if track else []
    sizes = [abs(flip.size) for flip in flips if track and len(track) - flip.index <= 2 * HINDSIGHT]
    series.switches = len(sizes)
    series.mode_ratio = round(math.exp(min(median(sizes), 700)), 3) if sizes else None


def list_unstable_series(
    session: Session, project: Project, paging: PageRequest
) -> Page[UnstableSeries]:
    query = select(Series).filter_by(project_id=project.id, muted=False).where(Series.switches > 0)
    return paging.fetch(
        session, query, Series.id, lambda row: UnstableSeries.model_validate(row.Series)
    )
