"""Assignees of alerts, notes on machines, and names of destinations."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("alerts", sa.Column("assignee", sa.Text(), server_default="", nullable=False))
    op.add_column("destinations", sa.Column("name", sa.Text(), server_default="", nullable=False))
    op.create_table(
        "machine_notes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("machine", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
    )
    op.create_index("ix_machine_notes_project_id", "machine_notes", ["project_id"])
