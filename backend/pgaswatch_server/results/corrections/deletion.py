"""Deletes a project with everything in it. Unlike a correction, this cannot be undone."""

from sqlalchemy import ColumnElement, Table, delete, select, text
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import OriginalResult, Run
from pgaswatch_server.platform.models.tables import metadata
from pgaswatch_server.results.corrections.journal import lock_history


def delete_project(session: Session, project: Project) -> None:
    project_id = lock_history(session, project.id).id
    runs = select(Run.id).filter_by(project_id=project_id)
    session.execute(delete(OriginalResult).where(OriginalResult.run_id.in_(runs)))
    # Otherwise the check of each foreign key is planned anew for each row.
    session.execute(text("SET LOCAL plan_cache_mode = auto"))
    for table in reversed(metadata.sorted_tables):
        if (belongs := _belongs(table, project_id)) is not None:
            session.execute(delete(table).where(belongs))


def _belongs(table: Table, project_id: int) -> ColumnElement[bool] | None:
    """Follows foreign keys, so that a new table cannot be forgotten."""
    if table is Project.__table__:
        return table.c.id == project_id
    if "project_id" in table.c:
        return table.c.project_id == project_id
    for column in table.columns:
        for key in column.foreign_keys:
            if (of_parent := _belongs(key.column.table, project_id)) is not None:
                return column.in_(select(key.column).where(of_parent))
    return None
