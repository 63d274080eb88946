"""A launch's excess, a run's environment by its hash, and changes with intervals and rates."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table in ("results", "original_results"):
        op.drop_column(table, "estimate")
        op.add_column(table, sa.Column("excess", sa.Double, nullable=False, server_default="0"))
        op.execute(
            f"""
            UPDATE {table} SET excess = (SELECT avg(ln(each)) FROM unnest(samples) each) - ln(value)
            WHERE status = 'ok' AND cardinality(samples) > 1 AND 0 < ALL (samples) AND value > 0
            """
        )
    hashed = sa.Computed("hashtextextended((header -> 'environment')::text, 0)", persisted=True)
    op.add_column("runs", sa.Column("environment_hash", sa.BigInteger, hashed))
    op.drop_column("changes", "clarity")
    for name in ("margin", "layout_size"):
        op.add_column("changes", sa.Column(name, sa.Double, nullable=False, server_default="0"))
    op.add_column("changes", sa.Column("rate", sa.JSON))
    op.add_column("changes", sa.Column("node_kinds", sa.JSON, nullable=False, server_default="[]"))
    op.execute("INSERT INTO analysis_requests (project_id) SELECT id FROM projects")
