from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class AlertEvent(Base):
    """Who changed what, and when. Each analysis replays the merges and splits among these."""

    __tablename__ = "alert_events"

    id: Mapped[int] = mapped_column(primary_key=True)
    alert_id: Mapped[int] = mapped_column(ForeignKey("alerts.id"), index=True)
    at: Mapped[datetime] = mapped_column(server_default=func.now())
    # A token's name, or null for the service itself.
    actor: Mapped[str | None]
    action: Mapped[str]
    details: Mapped[dict[str, Any]] = mapped_column(JSON)
