"""Reads a project's results from Python: `Project("upcxx").frame(benchmark="rma")`."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

from typing_extensions import Unpack

from pgaswatch.client.http import Client
from pgaswatch.documents.result_tables import MEDIA_TYPE, ResultTable
from pgaswatch.documents.runs import StoredResult
from pgaswatch.system.extras import requiring_extra

if TYPE_CHECKING:
    import pandas

_PAGE = 10_000


class Query(TypedDict, total=False):
    machine: str
    config: str
    benchmark: str
    variant: str
    params: Mapping[str, Any]
    ranks: int
    nodes: int
    metric: str
    branch: str
    commit: str


class Project:
    """Without `url`, PGASWATCH_URL and PGASWATCH_TOKEN name the server."""

    def __init__(self, name: str | None = None, url: str | None = None, token: str = "") -> None:
        self.client = Client(url, token) if url else Client.from_environment(only_reading=True)
        self.name = name or self.client.only_project()

    def results(self, **query: Unpack[Query]) -> Iterator[StoredResult]:
        """One for each launch of each matching series, in the order of their upload."""
        tables = result_tables(self, query)
        return (StoredResult.model_validate(row) for table in tables for row in table.rows())

    def history(self, **query: Unpack[Query]) -> list[StoredResult]:
        """The results on one branch, the main one by default, oldest commit first."""
        age = self._ages(query)
        on_branch = [result for result in self.results(**query) if result.commit in age]
        return sorted(on_branch, key=lambda result: -age[result.commit])

    def frame(self, **query: Unpack[Query]) -> "pandas.DataFrame":
        """The history with a row a result, and a column `params.NAME` for each parameter."""
        with requiring_extra("data", "A data frame"):
            from pgaswatch.client.transfer.frames import frame_of

        return frame_of(result_tables(self, query), self._ages(query))

    def _ages(self, query: Query) -> dict[str, int]:
        route = f"/projects/{self.name}/commits"
        commits = self.client.items(route, branch=query.get("branch"), limit=_PAGE)
        return {commit["hash"]: index for index, commit in enumerate(commits)}


def result_tables(project: Project, query: Mapping[str, Any]) -> Iterator[ResultTable]:
    """None is empty. The server prepares the next while the caller works on one."""
    if unknown := query.keys() - Query.__annotations__:
        raise TypeError(f"results cannot be chosen by {', '.join(sorted(unknown))}")
    wanted, route = {**query}, f"/projects/{project.name}/result-table"
    if "params" in query:
        wanted["params"] = json.dumps(dict(query["params"]))
    fetch = partial(project.client.file, route, MEDIA_TYPE, **wanted)
    with ThreadPoolExecutor(1) as pool:
        coming: Future[bytes] | None = pool.submit(fetch)
        while coming:
            table = ResultTable.from_bytes(coming.result())
            coming = pool.submit(fetch, cursor=table.next) if table.next else None
            if len(table.values):
                yield table
