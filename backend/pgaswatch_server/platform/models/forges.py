from datetime import datetime
from typing import Any

from sqlalchemy import ARRAY, JSON, BigInteger, ForeignKey, Integer, func
from sqlalchemy.orm import Mapped, mapped_column

from pgaswatch_server.platform.core.database import Base


class Connection(Base):
    """A project's repository on a forge."""

    __tablename__ = "forge_connections"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    kind: Mapped[str]
    url: Mapped[str]
    repository: Mapped[str]
    # One is sent and the other signs, so neither can be kept hashed.
    token: Mapped[str]
    webhook_secret: Mapped[str]
    account: Mapped[str]
    is_public: Mapped[bool]
    publishes_figures: Mapped[bool]
    # Earlier comments ask for nothing, and earlier alerts are not reported.
    connected_at: Mapped[datetime]

    due_at: Mapped[datetime] = mapped_column(server_default=func.now())
    # For an outage or a rate limit. Unlike `due_at`, no webhook brings it forward.
    paused_until: Mapped[datetime] = mapped_column(server_default=func.now())
    failures: Mapped[int] = mapped_column(default=0)
    polled_at: Mapped[datetime | None]
    last_error: Mapped[str | None]


class _OfConnection:
    project_id: Mapped[int] = mapped_column(
        ForeignKey("forge_connections.project_id", ondelete="CASCADE"),
        primary_key=True,
        sort_order=-1,
    )


class OpenPullRequest(_OfConnection, Base):
    """One that has closed stays until its comment says so."""

    __tablename__ = "pull_requests"

    number: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    author: Mapped[str]
    url: Mapped[str]
    head: Mapped[str]
    is_open: Mapped[bool]
    updated_at: Mapped[datetime]
    # Its comments are read at each poll, up to the first one after this.
    watched_until: Mapped[datetime | None]


class PerfRequest(_OfConnection, Base):
    """A `/perf` comment. It is judged once, whatever is edited or granted afterwards."""

    __tablename__ = "perf_requests"

    comment_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    number: Mapped[int]
    asked_by: Mapped[str]
    # `waiting` for a runner, `queued` as jobs, `dropped` before that, `refused`, or `ignored`.
    state: Mapped[str]
    refusal: Mapped[str | None]
    # Fields of its jobs' requests.
    wanted: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    job_ids: Mapped[list[int]] = mapped_column(ARRAY(Integer), default=list)


class Post(_OfConnection, Base):
    """What a comment or a status last said, so that the forge is asked only about a change."""

    __tablename__ = "forge_posts"

    number: Mapped[int] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]


class AlertPullRequest(_OfConnection, Base):
    """The pull request that brought all the commits of an alert's range, if one did."""

    __tablename__ = "alert_pull_requests"

    alert_id: Mapped[int] = mapped_column(
        ForeignKey("alerts.id", ondelete="CASCADE"), primary_key=True
    )
    good_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    bad_commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id"))
    number: Mapped[int | None]
    title: Mapped[str | None]
    url: Mapped[str | None]
    is_reported: Mapped[bool] = mapped_column(default=False)


class PullRequestRunner(Base):
    """A machine and config whose agent has said that it builds pull requests."""

    __tablename__ = "pull_request_runners"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    machine: Mapped[str] = mapped_column(primary_key=True)
    config: Mapped[str] = mapped_column(primary_key=True)
    seen_at: Mapped[datetime]
