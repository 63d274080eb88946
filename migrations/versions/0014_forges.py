"""A project's forge, its pull requests, and what was asked and posted there."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_MOMENT = sa.DateTime(timezone=True)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _of_project() -> sa.Column[int]:
    return sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), primary_key=True)


def _of_connection() -> sa.Column[int]:
    connection = sa.ForeignKey("forge_connections.project_id", ondelete="CASCADE")
    return sa.Column("project_id", sa.Integer, connection, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "forge_connections",
        _of_project(),
        *_required(sa.Text, "kind", "url", "repository", "token", "webhook_secret", "account"),
        *_required(sa.Boolean, "is_public", "publishes_figures"),
        sa.Column("connected_at", _MOMENT, nullable=False),
        sa.Column("due_at", _MOMENT, nullable=False, server_default=sa.func.now()),
        sa.Column("paused_until", _MOMENT, nullable=False, server_default=sa.func.now()),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("polled_at", _MOMENT),
        sa.Column("last_error", sa.Text),
    )
    op.create_table(
        "pull_requests",
        _of_connection(),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Text, "title", "author", "url", "head"),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("updated_at", _MOMENT, nullable=False),
        sa.Column("watched_until", _MOMENT),
    )
    op.create_table(
        "perf_requests",
        _of_connection(),
        sa.Column("comment_id", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        *_required(sa.Text, "asked_by", "state"),
        sa.Column("refusal", sa.Text),
        sa.Column("wanted", sa.JSON, nullable=False),
        sa.Column("job_ids", sa.ARRAY(sa.Integer), nullable=False),
    )
    op.create_table(
        "forge_posts",
        _of_connection(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
    )
    op.create_table(
        "alert_pull_requests",
        _of_connection(),
        sa.Column(
            "alert_id", sa.Integer, sa.ForeignKey("alerts.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("good_commit_id", sa.Integer, sa.ForeignKey("commits.id"), nullable=False),
        sa.Column("bad_commit_id", sa.Integer, sa.ForeignKey("commits.id"), nullable=False),
        sa.Column("number", sa.Integer),
        sa.Column("title", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("is_reported", sa.Boolean, nullable=False),
    )
    op.create_table(
        "pull_request_runners",
        _of_project(),
        sa.Column("machine", sa.Text, primary_key=True),
        sa.Column("config", sa.Text, primary_key=True),
        sa.Column("seen_at", _MOMENT, nullable=False),
    )
