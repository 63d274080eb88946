"""Jobs, reserved commits, and what re-runs say of an alert."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("alert_id", sa.Integer(), sa.ForeignKey("alerts.id"), index=True),
        sa.Column("request", sa.JSON(), nullable=False),
        sa.Column("machine", sa.Text(), nullable=False),
        sa.Column("config", sa.Text()),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("created_by", sa.Text()),
        sa.Column("created_at", moment, server_default=sa.func.now(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("not_before", moment, server_default=sa.func.now(), nullable=False),
        sa.Column("agent", sa.Text()),
        sa.Column("lease_seconds", sa.Integer(), nullable=False),
        sa.Column("leased_until", moment),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("started_at", moment),
        sa.Column("ended_at", moment),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("log", sa.Text(), nullable=False),
        sa.Column("node_hours", sa.Double(), nullable=False),
        sa.Column("result", sa.JSON()),
    )
    op.create_index("ix_jobs_project_id_state", "jobs", ["project_id", "state"])
    op.create_table(
        "reserved_commits",
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("machine", sa.Text(), primary_key=True),
        sa.Column("config", sa.Text(), primary_key=True),
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("until", moment, nullable=False),
    )
    op.add_column("alerts", sa.Column("confirmation", sa.JSON()))
    op.add_column("alerts", sa.Column("bisection", sa.JSON()))
