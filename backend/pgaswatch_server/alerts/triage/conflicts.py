"""Keeps an edit from replacing a value that its editor never saw."""

from collections.abc import Mapping

from pgaswatch_server.alerts.triage.schemas import Edit
from pgaswatch_server.platform.core.errors import ConflictError


def require_unchanged(row: object, changes: Mapping[str, object], edit: Edit, owner: str) -> None:
    """The caller must hold the row's lock. Two people who set the same value do not conflict."""
    for field, new in changes.items():
        if field in edit.previous and getattr(row, field) not in (edit.previous[field], new):
            raise ConflictError(field, f"someone else has changed it in {owner} meanwhile")
