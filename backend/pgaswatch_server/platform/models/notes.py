from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class MachineNote(Base):
    __tablename__ = "machine_notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), index=True)
    # As it was written. Readers follow the project's joins to its present name.
    machine: Mapped[str]
    at: Mapped[datetime]
    text: Mapped[str]
    actor: Mapped[str]
