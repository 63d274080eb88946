from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class AgentContact(Base):
    """The last time that an agent of a machine and config asked for work."""

    __tablename__ = "agent_contacts"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    machine: Mapped[str] = mapped_column(primary_key=True)
    config: Mapped[str] = mapped_column(primary_key=True)
    seen_at: Mapped[datetime]
    # Of its budget for that day. Null from the agents of earlier releases.
    node_hours_left: Mapped[float | None]
    node_hours_per_day: Mapped[float | None]
