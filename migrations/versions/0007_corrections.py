"""Corrections: retracted runs, joined series, corrected directions and converted units."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("machine", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("created_at", moment, server_default=sa.func.clock_timestamp(), nullable=False),
        sa.Column("undone_by", sa.Text()),
        sa.Column("undone_at", moment),
    )
    op.create_table(
        "original_results",
        sa.Column("value", sa.Double()),
        sa.Column("estimate", sa.Double()),
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("control", sa.Boolean(), nullable=False),
        sa.Column("oversubscribed", sa.Boolean(), nullable=False),
        sa.Column("disturbed", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("samples", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("details", sa.JSON()),
        sa.Column("unit", sa.Text(), nullable=False),
        sa.Column("better", sa.Text(), nullable=False),
    )
    op.add_column("runs", sa.Column("retraction_id", sa.Integer(), sa.ForeignKey("corrections.id")))
    op.add_column("series", sa.Column("joined_to", sa.Integer(), sa.ForeignKey("series.id")))
    op.add_column("series", sa.Column("uncorrected_better", sa.Text()))
    for table, column in (
        ("corrections", "project_id"),
        ("original_results", "series_id"),
        ("runs", "retraction_id"),
        ("series", "joined_to"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
