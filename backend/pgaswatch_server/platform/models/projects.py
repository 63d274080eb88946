from sqlalchemy import ARRAY, Text, false
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class Project(Base):
    __tablename__ = "projects"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    main_branch: Mapped[str]
    # Names or patterns of the other branches that raise alerts.
    release_branches: Mapped[list[str]] = mapped_column(ARRAY(Text), server_default="{}")
    # The hash of a release to measure drift against.
    pinned_commit: Mapped[str | None]
    private: Mapped[bool] = mapped_column(server_default=false())
    # For its series that have none of their own.
    smallest_change: Mapped[float | None]
    # The URL of a commit's web page, with {hash} for the commit.
    commit_url: Mapped[str | None]
    # Set by a migration that asks for a new analysis, until that analysis is done.
    last_run_before_upgrade: Mapped[int | None]
