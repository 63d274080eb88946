"""Keeps a project to one of a worker's threads, so that the others are free for other projects."""

import threading
from collections.abc import Callable


class ProjectTurns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_wanted_again: dict[int, bool] = {}

    def take(self, project_id: int, step: Callable[[], bool]) -> bool:
        """Runs the step unless another thread has the project. True if it may have more work.

        A thread that was turned away may have seen work that came after the step had looked.
        """
        with self._lock:
            is_taken = project_id in self._is_wanted_again
            self._is_wanted_again[project_id] = is_taken
        if is_taken:
            return False
        try:
            has_worked = step()
        finally:
            with self._lock:
                is_wanted_again = self._is_wanted_again.pop(project_id)
        return has_worked or is_wanted_again
