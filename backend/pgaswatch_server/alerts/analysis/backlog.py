"""An analysis that has fallen behind a burst of uploads waits for its end.

Until then it would only repeat its work, and take the cores from the uploads.
"""

import time

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from pgaswatch_server.platform.queue import count_waiting_runs, has_urgent_full_analyses

_SMALL_BACKLOG, _LARGE_BACKLOG = 2, 16
# A few runs in a row, as from a spool, delay their alerts only a little.
_SHORT_PAUSE_SECONDS, _LONG_PAUSE_SECONDS = 0.15, 0.5
# So that endless uploads cannot postpone the analysis for ever.
_LONGEST_POSTPONEMENT_SECONDS = 300
# By project, until its analysis has caught up.
_behind_since: dict[int, float] = {}


def is_backlog_growing(engine: Engine, project_id: int) -> bool:
    """Takes a moment to find out, but only if runs wait for an analysis that is behind."""
    with Session(engine) as session:
        waiting = count_waiting_runs(session, project_id)
        is_far_behind = waiting >= _LARGE_BACKLOG or has_urgent_full_analyses(session, project_id)
    if waiting < _SMALL_BACKLOG and not is_far_behind:
        _behind_since.pop(project_id, None)
        return False
    now = time.monotonic()
    since = _behind_since.setdefault(project_id, now)
    if not waiting or now - since >= _LONGEST_POSTPONEMENT_SECONDS:
        return False
    time.sleep(_LONG_PAUSE_SECONDS if is_far_behind else _SHORT_PAUSE_SECONDS)
    with Session(engine) as session:
        return count_waiting_runs(session, project_id) > waiting
