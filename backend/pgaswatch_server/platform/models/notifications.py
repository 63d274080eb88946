from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class Destination(Base):
    __tablename__ = "destinations"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    kind: Mapped[str]
    target: Mapped[str]
    name: Mapped[str] = mapped_column(server_default="")
    # Signs a webhook, so it cannot be kept hashed.
    secret: Mapped[str | None]
    # Null unless alerts are gathered into a daily digest.
    digest_hour: Mapped[int | None]
    lowest_priority: Mapped[str] = mapped_column(server_default="low")
    not_before: Mapped[datetime]
    failures: Mapped[int] = mapped_column(default=0)
    last_error: Mapped[str | None]
    last_sent_at: Mapped[datetime | None]


class Delivery(Base):
    """The alert was sent to the destination, or is older than the destination."""

    __tablename__ = "deliveries"

    destination_id: Mapped[int] = mapped_column(
        ForeignKey("destinations.id", ondelete="CASCADE"), primary_key=True
    )
    alert_id: Mapped[int] = mapped_column(ForeignKey("alerts.id"), primary_key=True)
