"""Lets a branch advance, or start from another, without reading its whole history."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "branches", sa.Column("is_in_order", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("branches", sa.Column("shared_with", sa.Integer, sa.ForeignKey("branches.id")))
    op.add_column(
        "branches", sa.Column("shared_length", sa.Integer, nullable=False, server_default="0")
    )
    op.create_index("ix_commits_first_parent", "commits", [sa.text("(parents[1])")])
