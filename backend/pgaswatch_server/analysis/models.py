from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.database import Base


class AnalysisRequest(Base):
    """Written with an upload, and deleted with the alerts that reflect it."""

    __tablename__ = "analysis_requests"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    # Null asks for every series of the project.
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"))
