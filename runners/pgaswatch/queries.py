"""Reads a project's results from Python: `Project("upcxx").frame(benchmark="rma")`."""

import json
import math
from collections.abc import Iterator, Mapping
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypedDict
from uuid import UUID

from typing_extensions import Unpack

from pgaswatch.client.http import Client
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
        return map(StoredResult.model_validate, result_rows(self, query))

    def history(self, **query: Unpack[Query]) -> list[StoredResult]:
        """The results on one branch, the main one by default, oldest commit first."""
        age = self._ages(query)
        on_branch = [result for result in self.results(**query) if result.commit in age]
        return sorted(on_branch, key=lambda result: -age[result.commit])

    def frame(self, **query: Unpack[Query]) -> "pandas.DataFrame":
        """The history with a row a result, and a column `params.NAME` for each parameter."""
        with requiring_extra("data", "A data frame"):
            import pandas

        age, names = self._ages(query), [*StoredResult.model_fields]
        rows = (row for row in result_rows(self, query) if row["commit"] in age)
        # Tuples, since a dictionary for each row would take more memory than the frame.
        commit = names.index("commit")
        oldest_first = sorted(map(itemgetter(*names), rows), key=lambda row: -age[row[commit]])
        frame = pandas.DataFrame(oldest_first, columns=names)
        del oldest_first
        frame["date"] = pandas.to_datetime(frame["date"], format="ISO8601", utc=True)
        frame["run"] = frame["run"].map(cache(UUID))
        for name in sorted(set[str]().union(*frame["params"])):
            frame[f"params.{name}"] = [params.get(name, math.nan) for params in frame["params"]]
        return frame

    def _ages(self, query: Query) -> dict[str, int]:
        route = f"/projects/{self.name}/commits"
        commits = self.client.items(route, branch=query.get("branch"), limit=_PAGE)
        return {commit["hash"]: index for index, commit in enumerate(commits)}


def result_rows(project: Project, query: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """As the server sends them. A model for each would take most of an export's time."""
    if unknown := query.keys() - Query.__annotations__:
        raise TypeError(f"results cannot be chosen by {', '.join(sorted(unknown))}")
    wanted = {**query}
    if "params" in query:
        wanted["params"] = json.dumps(dict(query["params"]))
    for page in project.client.pages(f"/projects/{project.name}/results", limit=_PAGE, **wanted):
        yield from page["items"]
