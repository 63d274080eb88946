"""The runs that an import has decided to store, until there are enough for a request."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from pgaswatch.client.batches import has_room
from pgaswatch.client.http import Client


@dataclass
class Outbox:
    client: Client
    sent_runs: int = 0
    sent_results: int = 0
    _documents: list[bytes] = field(default_factory=list)
    _imported_runs: dict[str, int] = field(default_factory=dict)
    _results: int = 0
    _bytes: int = 0
    _sender: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    _under_way: Future[None] | None = None

    def add(self, document: bytes, results: int, commit: str, imported_runs: int | None) -> None:
        """It is stored only if its commit then has that many imported runs."""
        if not has_room(len(self._documents), self._bytes, len(document)):
            self._send_next()
        self._documents.append(document)
        self._results += results
        self._bytes += len(document)
        if imported_runs is not None:
            self._imported_runs.setdefault(commit, imported_runs)

    def send(self) -> None:
        """Whatever the answer, the outbox is empty afterwards."""
        self._send_next()
        self._wait()

    def _send_next(self) -> None:
        """The import fills the outbox again meanwhile. A refusal discards that too."""
        documents, expected, results = self._documents, self._imported_runs, self._results
        self._documents, self._imported_runs, self._results, self._bytes = [], {}, 0, 0
        self._wait()
        if documents:
            self._under_way = self._sender.submit(self._upload, documents, expected, results)

    def _wait(self) -> None:
        under_way, self._under_way = self._under_way, None
        if under_way:
            under_way.result()

    def _upload(self, documents: list[bytes], expected: dict[str, int], results: int) -> None:
        if stored := self.client.upload_runs(documents, imported_runs=expected):
            self.sent_runs += stored
            self.sent_results += results
