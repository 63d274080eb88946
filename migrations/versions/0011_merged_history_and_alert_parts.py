"""Histories across merges, alerts with parts, settings that follow a join, and a new analysis."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_index("ix_commits_second_parent", "commits", [sa.text("(parents[2])")])
    is_octopus = sa.text("cardinality(parents) > 2")
    op.create_index("ix_commits_octopus", "commits", ["id"], postgresql_where=is_octopus)
    op.add_column("alerts", sa.Column("origin", sa.JSON))
    op.add_column("jobs", sa.Column("finding", sa.JSON))
    op.add_column(
        "changes", sa.Column("is_host_proven", sa.Boolean, nullable=False, server_default="false")
    )
    op.add_column(
        "series", sa.Column("inherited", sa.ARRAY(sa.Text), nullable=False, server_default="{}")
    )
    # A period used to leave out the runs that an earlier retraction held.
    op.execute(
        """
        UPDATE corrections SET details = jsonb_set(details::jsonb, '{runs}', (
            SELECT details::jsonb -> 'runs' || coalesce(jsonb_agg(runs.uuid), '[]')
            FROM runs
            WHERE runs.project_id = corrections.project_id
            AND runs.retraction_id < corrections.id
            AND runs.machine = details #>> '{period,machine}'
            AND runs.config = coalesce(details #>> '{period,config}', runs.config)
            AND runs.started_at BETWEEN (details #>> '{period,start}')::timestamptz
                AND (details #>> '{period,end}')::timestamptz
        ))
        WHERE kind = 'retraction' AND undone_at IS NULL AND details #>> '{period,start}' IS NOT NULL
        """
    )
    # The analysis gives these branches their measured commits back.
    op.execute(
        """
        UPDATE branches SET is_in_order = false
        WHERE id IN (SELECT branch_id FROM branch_commits WHERE position IS NULL)
        """
    )
    op.execute(
        """
        UPDATE projects SET last_run_before_upgrade = (
            SELECT max(id) FROM runs WHERE project_id = projects.id
            AND NOT EXISTS (SELECT FROM analysis_requests WHERE run_id = runs.id)
        )
        """
    )
    op.execute("INSERT INTO analysis_requests (project_id) SELECT id FROM projects")
