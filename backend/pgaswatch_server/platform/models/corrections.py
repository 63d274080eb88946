from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class Correction(Base):
    """A retraction, a join or a corrected direction. Undoing it keeps the record."""

    __tablename__ = "corrections"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), index=True)
    # The machine that it is confined to, if any. A token for that machine may undo it.
    machine: Mapped[str | None]
    kind: Mapped[str]
    # See `corrections.schemas`. It names runs and series in a way that holds on any server.
    details: Mapped[dict[str, Any]] = mapped_column(JSON)
    reason: Mapped[str]
    actor: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(server_default=func.clock_timestamp())
    undone_by: Mapped[str | None]
    undone_at: Mapped[datetime | None]


IS_IN_FORCE = Correction.undone_at.is_(None)
