"""Every table, for the migrations to compare against."""

from pgaswatch_server.platform.core.database import Base
from pgaswatch_server.platform.models import (
    access,
    agents,
    alerts,
    analysis,
    claims,
    commits,
    corrections,
    forges,
    jobs,
    notes,
    notifications,
    projects,
    runs,
    series,
    triage,
)

__all__ = [
    "access",
    "agents",
    "alerts",
    "analysis",
    "claims",
    "commits",
    "corrections",
    "forges",
    "jobs",
    "metadata",
    "notes",
    "notifications",
    "projects",
    "runs",
    "series",
    "triage",
]

metadata = Base.metadata
