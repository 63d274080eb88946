"""Notices a launcher that hangs after its ranks have failed.

Open MPI 5's deadlocks in PMIx when it kills a rank that is still connecting to it. It then neither
reaps that rank nor exits.
"""

import os
from pathlib import Path
from typing import NamedTuple


class Remains(NamedTuple):
    """Two that are equal show that nothing ran in between."""

    exit_status: int
    """Of a rank that failed."""
    cpu_ticks: int


def remains_of(launcher: int) -> Remains | None:
    """None unless all that is left of a launch waits for processes that have ended, one badly."""
    waiting, failure, ticks = [launcher], 0, 0
    try:
        while waiting:
            # Not psutil, which reads every process of the node while the ranks are being timed.
            folder = Path("/proc", str(waiting.pop()))
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            state, user_ticks, system_ticks, wait_status = (fields[at] for at in (0, 11, 12, 49))
            if state == b"Z":
                failure = failure or os.waitstatus_to_exitcode(int(wait_status))
                continue
            lists = folder.glob("task/*/children")
            if not (children := [int(pid) for file in lists for pid in file.read_text().split()]):
                return None
            waiting += children
            ticks += int(user_ticks) + int(system_ticks)
    except OSError:
        return None
    return Remains(failure, ticks) if failure else None
