"""Explanations of alerts, and the reproducers of jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("alerts", sa.Column("explanation", sa.JSON(none_as_null=True)))
    op.add_column("jobs", sa.Column("reproducer", sa.LargeBinary()))
