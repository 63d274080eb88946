"""Explanations of alerts, and the reproducers of jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("alerts", sa.Column("explanation", sa.JSON(none_as_null=True)))
    op.add_column("jobs", sa.Column("reproducer", sa.LargeBinary()))
