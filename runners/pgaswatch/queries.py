"""Reads a project's results from Python: `Project("upcxx").frame(benchmark="rma")`."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from typing_extensions import Unpack

from pgaswatch.client.http import Client
from pgaswatch.documents.runs import StoredResult
from pgaswatch.system.extras import requiring_extra

if TYPE_CHECKING:
    import pandas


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
        if unknown := query.keys() - Query.__annotations__:
            raise TypeError(f"results cannot be chosen by {', '.join(sorted(unknown))}")
        wanted: dict[str, Any] = {**query}
        if "params" in query:
            wanted["params"] = json.dumps(dict(query["params"]))
        for page in self.client.pages(f"/projects/{self.name}/results", limit=5_000, **wanted):
            yield from map(StoredResult.model_validate, page["items"])

    def history(self, **query: Unpack[Query]) -> list[StoredResult]:
        """The results on one branch, the main one by default, oldest commit first."""
        commits = self.client.items(f"/projects/{self.name}/commits", branch=query.get("branch"))
        age = {commit["hash"]: index for index, commit in enumerate(commits)}
        on_branch = [result for result in self.results(**query) if result.commit in age]
        return sorted(on_branch, key=lambda result: -age[result.commit])

    def frame(self, **query: Unpack[Query]) -> "pandas.DataFrame":
        """The history with a row a result, and a column `params.NAME` for each parameter."""
        with requiring_extra("data", "A data frame"):
            import pandas

        history = self.history(**query)
        params = sorted({f"params.{name}" for result in history for name in result.params})
        rows = [
            dict(result) | {f"params.{k}": v for k, v in result.params.items()}
            for result in history
        ]
        return pandas.DataFrame(rows, columns=[*StoredResult.model_fields, *params])
