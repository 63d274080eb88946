"""The queue of full analyses, releases, and destinations for notifications."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.drop_column("runs", "digest")
    op.drop_constraint("fk_results_series_id", "results")
    op.drop_constraint("fk_results_run_id", "results")
    op.add_column("series", sa.Column("noise", sa.Double()))
    op.add_column("projects", sa.Column("commit_url", sa.Text()))
    op.add_column(
        "analysis_requests",
        sa.Column("only_grouping", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    # Analysis fills each series' noise in.
    op.execute("INSERT INTO analysis_requests (project_id) SELECT id FROM projects")
    op.create_table(
        "reviews",
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("machine", sa.Text(), primary_key=True),
        sa.Column("config", sa.Text(), primary_key=True),
        sa.Column("benchmark", sa.Text(), primary_key=True),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("due_at", moment),
    )
    op.create_table(
        "releases",
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("commit_id", sa.Integer(), sa.ForeignKey("commits.id"), nullable=False),
    )
    op.create_table(
        "destinations",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text()),
        sa.Column("digest_hour", sa.Integer()),
        sa.Column("not_before", moment, nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.Column("last_sent_at", moment),
    )
    op.create_table(
        "deliveries",
        sa.Column(
            "destination_id",
            sa.Integer(),
            sa.ForeignKey("destinations.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("alert_id", sa.Integer(), sa.ForeignKey("alerts.id"), primary_key=True),
    )
