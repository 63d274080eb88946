"""The ranges of commits whose alerts are out of date, and indexes for large projects."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_INDEXES = [
    ("commits", "project_id", "committed_at"),
    ("runs", "project_id", "machine", "config"),
    # Deleting a row looks for the rows that refer to it.
    ("analysis_requests", "run_id"),
    ("alerts", "merged_into"),
    *(("alerts", f"{end}_commit_id") for end in ("good", "bad", "fixed")),
    *(("changes", f"{end}_commit_id") for end in ("good", "bad", "returned")),
    *(("changes", f"surely_{end}_commit_id") for end in ("good", "bad")),
]


def upgrade() -> None:
    op.create_table(
        "stale_ranges",
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("machine", sa.Text),
        sa.Column("good_commit_id", sa.Integer),
        sa.Column("bad_commit_id", sa.Integer),
        sa.Column("category", sa.Integer),
        sa.Column("reach", sa.Integer),
    )
    # Earlier releases did not record what was waiting to be grouped.
    op.execute("INSERT INTO stale_ranges (project_id) SELECT id FROM projects")
    op.add_column("analysis_requests", sa.Column("machine", sa.Text))

    op.drop_index("ix_runs_project_id")
    op.drop_constraint("pk_branch_commits", "branch_commits")
    op.create_primary_key("pk_branch_commits", "branch_commits", ["commit_id", "branch_id"])
    for table, *columns in _INDEXES:
        op.create_index("_".join(["ix", table, *columns]), table, columns)
