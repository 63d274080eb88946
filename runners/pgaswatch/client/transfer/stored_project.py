"""What the server already has of a project, as far as an import needs to know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from operator import itemgetter
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from pgaswatch.client.http import Client
from pgaswatch.client.importing.readings import NO_ORIGIN, Reading, Template
from pgaswatch.client.importing.series_units import SeriesUnit
from pgaswatch.client.transfer.outbox import Outbox
from pgaswatch.documents.runs import Commit, Result, Run

REPLACED = "Replaced by an import of "
_PAGE = 10_000


class ImportedRun(BaseModel):
    id: UUID
    commit: str
    committed_at: datetime
    started_at: datetime
    machine: str
    config: str
    branch: str
    imported_from: str
    content_digest: str | None = None
    retraction_reason: str | None = None

    @property
    def is_replaced(self) -> bool:
        return (self.retraction_reason or "").startswith(REPLACED)

    @property
    def is_undated(self) -> bool:
        """Only the time that an import makes up for a commit has a fraction of a second."""
        return self.started_at == self.committed_at and self.committed_at.microsecond != 0


class StoredProject:
    def __init__(self, client: Client, name: str) -> None:
        self.client, self.name = client, name
        found = [project for project in client.items("/projects") if project["name"] == name]
        self.exists = bool(found)
        self.main_branch: str = found[0]["main_branch"] if found else "main"
        self._histories: dict[str, list[Commit]] = {}
        self.outbox = Outbox(client)
        self.listed: set[UUID] = set()
        self.reload()

    def reload(self) -> bool:
        """Forgets the runs that were noted and not stored. True if the server has new ones."""
        self.runs: dict[UUID, ImportedRun] = {}
        self._runs_at: dict[str, dict[UUID, ImportedRun]] = defaultdict(dict)
        for item in self._items("imported-runs"):
            self.note(ImportedRun.model_validate(item))
        earlier, self.listed = self.listed, set(self.runs)
        return earlier != self.listed

    @cached_property
    def heads(self) -> dict[str, str | None]:
        return {branch["name"]: branch["head"] for branch in self._items("branches")}

    @cached_property
    def names(self) -> dict[str, str]:
        """The hash of each release, tag and label. A release goes before a label of its name."""
        names = sorted(self._items("commit-names"), key=itemgetter("is_label"), reverse=True)
        return {item["name"]: item["commit"] for item in names}

    def history(self, branch: str) -> list[Commit]:
        """Newest first, as it was when first asked for."""
        if branch not in self._histories:
            items = self._items("commits", branch=branch) if branch in self.heads else []
            self._histories[branch] = [Commit.model_validate(item) for item in items]
        return self._histories[branch]

    def units(self, machine: str, config: str) -> Iterator[tuple[str, SeriesUnit]]:
        for item in self._items("series-units", machine=machine, config=config):
            key = Result.model_construct(**item).series_key()
            yield key, SeriesUnit(item["unit"], item["better"], item["id"])

    def note(self, run: ImportedRun) -> None:
        self.runs[run.id] = run
        self._runs_at[run.commit][run.id] = run

    def runs_at(self, hashes: Iterable[str]) -> list[ImportedRun]:
        return [run for commit in hashes for run in self._runs_at.get(commit, {}).values()]

    def readings_of(self, run: ImportedRun) -> list[Reading]:
        if run.id not in self.listed:
            self.outbox.send()
        results = Run.model_validate(self.client.get(f"/runs/{run.id}")).results
        return [Reading(Template.of(result), result.samples, None, NO_ORIGIN) for result in results]

    def _items(self, listing: str, **filters: str) -> Iterator[Any]:
        if self.exists:
            route = f"/projects/{self.name}/{listing}"
            for page in self.client.pages(route, limit=_PAGE, **filters):
                yield from page["items"]
