"""An analysis that has fallen far behind a burst of uploads waits for its end.

Until then it would only repeat its work, and take the cores from the uploads.
"""

import time

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from pgaswatch_server.queue import count_waiting_runs

# The upper limit keeps endless uploads from postponing the analysis for ever.
POSTPONED_BACKLOGS = range(16, 500)
_PAUSE_SECONDS = 0.5


def is_backlog_growing(engine: Engine, project_id: int) -> bool:
    """Takes a moment to find out, but only if the project has a backlog."""

    def waiting_runs() -> int:
        with Session(engine) as session:
            return count_waiting_runs(session, project_id)

    if (before := waiting_runs()) not in POSTPONED_BACKLOGS:
        return False
    time.sleep(_PAUSE_SECONDS)
    return waiting_runs() > before
