"""When each agent last asked for work, and when a suspected alert was raised."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "agent_contacts",
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("machine", sa.Text, primary_key=True),
        sa.Column("config", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("node_hours_left", sa.Double),
        sa.Column("node_hours_per_day", sa.Double),
    )
    op.add_column("alerts", sa.Column("raised_at", sa.DateTime(timezone=True)))
