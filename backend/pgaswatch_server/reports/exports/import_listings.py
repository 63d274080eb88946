"""What `pgaswatch import` needs to know of a project before it stores anything."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue
from sqlalchemy import case, func, select
from sqlalchemy.orm import Session, aliased

from pgaswatch.documents.runs import Better
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_IMPORTED, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest


class ImportedRun(BaseModel):
    id: UUID
    commit: str
    committed_at: datetime = Field(description="As the run gave it.")
    started_at: datetime
    machine: str
    config: str
    branch: str
    imported_from: str
    content_digest: str | None = Field(description="Of what its file had for the commit and date.")
    retraction_reason: str | None


class SeriesUnit(BaseModel):
    """What a result under this name must agree with, even if the name is joined to another."""

    id: int = Field(description="The series in which the result would count.")
    benchmark: str
    variant: str
    params: dict[str, JsonValue]
    ranks: int
    nodes: int
    metric: str
    unit: str
    better: Better | None = Field(description="Null if it was corrected: either is then accepted.")


def list_imported_runs(
    session: Session, project: Project, commit: str | None, paging: PageRequest
) -> Page[ImportedRun]:
    paths = {
        "commit": ("commit", "hash"),
        "committed_at": ("commit", "committed_at"),
        "branch": ("branch",),
        "imported_from": ("context", "imported_from"),
        "content_digest": ("context", "content_digest"),
    }
    said = {name: Run.header[path].as_string().label(name) for name, path in paths.items()}
    query = (
        select(Run.uuid.label("id"), Run.started_at, Run.machine, Run.config, *said.values())
        .add_columns(Correction.reason.label("retraction_reason"))
        .outerjoin_from(Run, Correction, Correction.id == Run.retraction_id)
        .where(Run.project_id == project.id, IS_IMPORTED)
    )
    if commit:
        own = select(Commit.id).filter_by(project_id=project.id, hash=commit)
        query = query.where(Run.commit_id == own.scalar_subquery())
    return paging.fetch_columns(session, query, Run.id, ImportedRun.model_validate)


def list_series_units(
    session: Session, project: Project, machine: str, config: str, paging: PageRequest
) -> Page[SeriesUnit]:
    target = aliased(Series)
    better = case((target.uncorrected_better.is_(None), target.better))
    query = (
        select(Series.benchmark, Series.variant, Series.params, Series.ranks, Series.nodes)
        .add_columns(Series.metric, target.id, target.unit, better.label("better"))
        .join_from(Series, target, target.id == func.coalesce(Series.joined_to, Series.id))
        .where(Series.project_id == project.id, Series.machine == machine, Series.config == config)
    )
    return paging.fetch_columns(session, query, Series.id, SeriesUnit.model_validate)
