from datetime import datetime

from sqlalchemy import (
    ARRAY,
    ForeignKey,
    Index,
    Text,
    UniqueConstraint,
    case,
    false,
    func,
    literal_column,
    select,
    text,
)
from sqlalchemy.orm import Mapped, column_property, mapped_column

from pgaswatch_server.platform.core.database import Base


class Release(Base):
    """A tag of the repository, or an installed release."""

    __tablename__ = "releases"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), index=True)


class Commit(Base):
    __tablename__ = "commits"
    __table_args__ = (
        UniqueConstraint("project_id", "hash"),
        Index(None, "project_id", "committed_at"),
        Index("ix_commits_first_parent", text("(parents[1])")),
        Index("ix_commits_second_parent", text("(parents[2])")),
        Index("ix_commits_octopus", "id", postgresql_where=text("cardinality(parents) > 2")),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    hash: Mapped[str] = mapped_column()
    parents: Mapped[list[str]] = mapped_column(ARRAY(Text))
    committed_at: Mapped[datetime]
    subject: Mapped[str] = mapped_column()

    # A placeholder for an installed release or an imported label: see `documents.label_hash`.
    is_label: Mapped[bool] = column_property(
        hash == func.left(func.encode(func.sha256(func.convert_to(subject, "UTF8")), "hex"), 40)
    )
    # Its label, or else its first tag.
    name: Mapped[str | None] = column_property(
        case(
            (is_label, subject),
            else_=select(func.min(Release.name))
            .where(Release.commit_id == id)
            .correlate_except(Release)
            .scalar_subquery(),
        )
    )

    @property
    def short_name(self) -> str:
        return self.name or self.hash[:7]


FIRST_PARENT = Commit.parents[literal_column("1")]
SECOND_PARENT = Commit.parents[literal_column("2")]
IS_OCTOPUS = func.cardinality(Commit.parents) > literal_column("2")


class Branch(Base):
    __tablename__ = "branches"
    __table_args__ = (UniqueConstraint("project_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    name: Mapped[str]
    # Null until a commit graph says where the branch points.
    head: Mapped[str | None]
    # False once more of the project's past is known, which may change the order.
    is_in_order: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Its first `shared_length` commits are those of that branch, and have no rows of their own.
    shared_with: Mapped[int | None] = mapped_column(ForeignKey("branches.id"))
    shared_length: Mapped[int] = mapped_column(default=0, server_default="0")


class BranchCommit(Base):
    """A commit that was ever reported on a branch."""

    __tablename__ = "branch_commits"
    __table_args__ = (Index(None, "branch_id", "position"),)

    commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"), primary_key=True)
    branch_id: Mapped[int] = mapped_column(ForeignKey("branches.id"), primary_key=True)
    # From 0 for the oldest. Null when the commit is not in the history, as after a force-push.
    position: Mapped[int | None]
    # Whether it was ever an ancestor of the head. Tells abandoned commits from new ones.
    was_under_head: Mapped[bool]
