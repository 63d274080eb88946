"""Every table, for the migrations to compare against."""

from pgaswatch_server.access import models as access
from pgaswatch_server.alerts import models as alerts
from pgaswatch_server.analysis import models as analysis
from pgaswatch_server.claims import models as claims
from pgaswatch_server.commits import models as commits
from pgaswatch_server.database import Base
from pgaswatch_server.jobs import models as jobs
from pgaswatch_server.notifications import models as notifications
from pgaswatch_server.projects import models as projects
from pgaswatch_server.runs import models as runs
from pgaswatch_server.series import models as series
from pgaswatch_server.triage import models as triage

__all__ = [
    "access",
    "alerts",
    "analysis",
    "claims",
    "commits",
    "jobs",
    "metadata",
    "notifications",
    "projects",
    "runs",
    "series",
    "triage",
]

metadata = Base.metadata
