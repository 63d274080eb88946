"""Keeps a job's lease and shows its progress, from a thread, since a build can take an hour."""

import threading
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from pgaswatch.client.http import Client, RejectedError
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import Report
from pgaswatch.measuring.scheduling.batches import Batches
from pgaswatch.measuring.scheduling.budget import used_so_far
from pgaswatch.measuring.workflows.reproducing import Finding
from pgaswatch.system.text.secrets import mask

_LINES_OF_TAIL = 50
_LONGEST_LINE = 300


class Heartbeat:
    def __init__(
        self, client: Client, job_id: int, agent: str, batches: Batches, pattern: str
    ) -> None:
        self._client, self._job_id, self._agent = client, job_id, agent
        self._batches, self._pattern = batches, pattern
        self._tail: deque[str] = deque(maxlen=_LINES_OF_TAIL)
        self.is_cancelled = False
        """The job was cancelled, or has gone to another agent."""

    def note(self, line: str) -> None:
        self._tail.append(line[:_LONGEST_LINE].replace("\0", ""))

    @contextmanager
    def beating(self, seconds: float) -> Iterator[None]:
        ended = threading.Event()
        threading.Thread(target=self._beat, args=[lambda: ended.wait(seconds)], daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def report(
        self,
        state: Literal["running", "queued", "done", "failed"],
        status: str = "",
        finding: Finding | None = None,
    ) -> None:
        lines = self._tail.copy()
        report = Report(
            agent=self._agent,
            state=state,
            status=(mask(status) or (lines[-1] if lines else ""))[:2_000],
            log="\n".join(lines),
            node_hours=used_so_far(self._batches.named(self._pattern)),
            result=finding.result if finding else None,
            reproducer=b64encode(finding.reproducer) if finding and finding.reproducer else None,
        )
        if self._client.report(self._job_id, report) == "cancelled":
            self.is_cancelled = True

    def _beat(self, has_ended: Callable[[], bool]) -> None:
        while not has_ended():
            # The work goes on while the server is away, and a late report still counts.
            with suppress(PgaswatchError, OSError):
                try:
                    self.report("running")
                except RejectedError:
                    self.is_cancelled = True
                if self.is_cancelled:
                    for folder in self._batches.unfinished(self._pattern):
                        folder.ask_to_stop()
