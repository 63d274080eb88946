"""Alerts' priorities, unstable series, release branches, and a new analysis of every project."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table, name, kind, default in (
        ("alerts", "priority", sa.Text(), "normal"),
        ("alerts", "priority_reason", sa.Text(), ""),
        ("changes", "clarity", sa.Double(), "0"),
        ("changes", "excludes_steps", sa.Boolean(), "false"),
        ("changes", "is_headline", sa.Boolean(), "false"),
        # Existing destinations go on hearing of everything.
        ("destinations", "lowest_priority", sa.Text(), "low"),
        ("projects", "release_branches", sa.ARRAY(sa.Text()), "{}"),
        ("series", "switches", sa.Integer(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, server_default=default, nullable=False))
    for table in ("alerts", "changes"):
        op.add_column(table, sa.Column("branch", sa.Text()))
    op.add_column("series", sa.Column("mode_ratio", sa.Double()))
    op.add_column("projects", sa.Column("last_run_before_upgrade", sa.Integer()))
    op.execute(
        """
        UPDATE projects SET last_run_before_upgrade = (
            SELECT max(id) FROM runs WHERE project_id = projects.id
            AND NOT EXISTS (SELECT FROM analysis_requests WHERE run_id = runs.id)
        )
        """
    )
    op.execute("INSERT INTO analysis_requests (project_id) SELECT id FROM projects")
