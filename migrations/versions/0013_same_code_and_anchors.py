"""Each run's code, runs that launched nothing, and what the code and anchors say of a change."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("runs", sa.Column("code", JSONB, nullable=False, server_default="{}"))
    op.add_column(
        "runs", sa.Column("is_launched", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("changes", sa.Column("anchor_size", sa.Double))
    op.add_column(
        "changes", sa.Column("is_same_code", sa.Boolean, nullable=False, server_default=sa.false())
    )
