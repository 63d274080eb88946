"""The runs that an import has decided to store, until there are enough for a request."""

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

    def add(self, document: bytes, results: int, commit: str, imported_runs: int | None) -> None:
        """It is stored only if its commit then has that many imported runs."""
        if not has_room(len(self._documents), self._bytes, len(document)):
            self.send()
        self._documents.append(document)
        self._results += results
        self._bytes += len(document)
        if imported_runs is not None:
            self._imported_runs.setdefault(commit, imported_runs)

    def send(self) -> None:
        """Whatever the answer, the outbox is empty afterwards."""
        documents, expected, results = self._documents, self._imported_runs, self._results
        self._documents, self._imported_runs, self._results, self._bytes = [], {}, 0, 0
        if documents and (stored := self.client.upload_runs(documents, imported_runs=expected)):
            self.sent_runs += stored
            self.sent_results += results
