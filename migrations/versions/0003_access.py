"""Roles for tokens, members, browser sign-ins, and settings for a project."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.add_column(
        "projects", sa.Column("private", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("projects", sa.Column("smallest_change", sa.Double()))

    op.drop_constraint("uq_tokens_name", "tokens")
    for column in (
        # A token from before roles could do everything.
        sa.Column("role", sa.Text(), server_default="admin", nullable=False),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id")),
        sa.Column("machine", sa.Text()),
        sa.Column("created_at", moment, server_default=sa.func.now(), nullable=False),
        sa.Column("expires_at", moment),
        sa.Column("revoked_at", moment),
    ):
        op.add_column("tokens", column)
    op.alter_column("tokens", "role", server_default=None)

    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("email", sa.Text(), nullable=False, index=True),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("projects.id")),
    )
    op.create_table(
        "sign_ins",
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        sa.Column("token_id", sa.Integer(), sa.ForeignKey("tokens.id", ondelete="CASCADE")),
        sa.Column("email", sa.Text()),
        sa.Column("expires_at", moment, nullable=False),
    )
