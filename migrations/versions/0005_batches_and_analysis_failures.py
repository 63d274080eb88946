"""Batches, disturbed results, what differs between two builds, and failures of the analysis."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("runs", sa.Column("batch", sa.Uuid()))
    for table, flag in (("results", "disturbed"), ("changes", "in_batch")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    for name in ("runtime_changes", "dependency_changes"):
        op.add_column("alerts", sa.Column(name, sa.JSON(), server_default="{}", nullable=False))
    op.create_index("ix_releases_commit_id", "releases", ["commit_id"])
    op.create_table(
        "analysis_failures",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("machine", sa.Text()),
        sa.Column("config", sa.Text()),
        sa.Column("benchmark", sa.Text()),
        sa.Column("series_id", sa.Integer(), sa.ForeignKey("series.id")),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column(
            "failed_at", sa.DateTime(timezone=True), server_default=sa.func.now(), nullable=False
        ),
    )
    # Alerts' sentences now name releases.
    op.execute(
        "INSERT INTO analysis_requests (project_id, only_grouping) SELECT id, true FROM projects"
    )
