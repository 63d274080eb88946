"""The server's API, as the commands use it."""

import gzip
import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import httpx
from pydantic_core import from_json

from pgaswatch.documents.runs import CommitGraph
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import (
    Coverage,
    FinishedJob,
    JobState,
    Lease,
    LeaseRequest,
    Report,
    Reservation,
)
from pgaswatch.system.text.secrets import mask_json

_PAUSES_BETWEEN_TRIES = (0.5, 2.0)
_COMMITS_A_REQUEST = 50_000
# A project's records take as long as it is large.
_NO_DEADLINE = httpx.Timeout(None, connect=10)


class UnreachableError(PgaswatchError):
    """The same request may succeed later."""


class RejectedError(PgaswatchError):
    """The document is at fault, so sending it again will not help."""


class ConflictError(RejectedError):
    """The server holds something else under the same name."""


class OutdatedError(PgaswatchError):
    """What the request relies on has changed on the server."""


class Client:
    def __init__(self, url: str, token: str = "") -> None:
        try:
            base = httpx.URL(url.rstrip("/").removesuffix("/api/v1"))
        except httpx.InvalidURL as error:
            raise InputError(f"PGASWATCH_URL is not a URL: {error}") from None
        if base.scheme not in ("http", "https") or not base.host:
            raise InputError("PGASWATCH_URL must start with http:// or https://")
        if not (token.isascii() and token.isprintable()):
            raise InputError("PGASWATCH_TOKEN must be printable ASCII")
        self.url = str(base.copy_with(userinfo=b""))
        credentials = {"Authorization": f"Bearer {token}"} if token else {}
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={**credentials, "Content-Type": "application/json"},
            timeout=httpx.Timeout(120, connect=10),
            # Clusters often set a proxy, which cannot reach this host's loopback.
            trust_env=base.host not in ("127.0.0.1", "localhost", "::1"),
        )

    @classmethod
    def from_environment(cls, *, only_reading: bool = False) -> "Client":
        """A public project can be read without a token."""
        url, token = (os.environ.get(f"PGASWATCH_{name}", "").strip() for name in ("URL", "TOKEN"))
        if not url or not (token or only_reading):
            missing = "PGASWATCH_TOKEN" if url else "PGASWATCH_URL"
            purpose = "find the server" if only_reading else "upload"
            raise InputError(f"{missing} is not set; it is needed to {purpose}")
        return cls(url, token)

    def create_project(self, name: str, main_branch: str, *, private: bool = True) -> bool:
        """False if it exists already."""
        project = {"name": name, "main_branch": main_branch, "private": private}
        response = self._send("POST", "/projects", json=project)
        return response.status_code != 409 and self._checked(response).status_code == 201

    def upload_graph(self, project: str, graph: CommitGraph) -> None:
        """In parts that the server's limit allows, the newest first, since that holds the head."""
        for end in range(len(graph.commits), 0, -_COMMITS_A_REQUEST):
            commits = graph.commits[max(end - _COMMITS_A_REQUEST, 0) : end]
            part = graph.model_copy(update={"commits": commits})
            self._post(
                f"/projects/{project}/commits", part.model_dump_json(exclude_defaults=True).encode()
            )

    def history(self, project: str, branch: str) -> list[str]:
        """Hashes, newest first."""
        commits = self.items(f"/projects/{project}/commits", branch=branch, limit=10_000)
        return [commit["hash"] for commit in commits]

    def upload_run(
        self, document: bytes, *, any_direction: bool = False, imported_runs: int | None = None
    ) -> bool:
        """False if the server had it already."""
        terms: dict[str, int] = {"any_direction": True} if any_direction else {}
        if imported_runs is not None:
            terms["imported_runs"] = imported_runs
        answer = self._send("POST", "/runs", content=document, params=terms)
        return self._checked(answer).status_code == 201

    def upload_runs(
        self,
        documents: Sequence[bytes],
        *,
        any_direction: bool = False,
        imported_runs: Mapping[str, int] | None = None,
    ) -> int:
        """All or none. Returns how many were new."""
        if len(documents) == 1:
            # The server has a quicker way for one large run.
            expected = next(iter((imported_runs or {}).values()), None)
            return self.upload_run(
                documents[0], any_direction=any_direction, imported_runs=expected
            )
        terms = json.dumps(imported_runs or {}).encode()
        body = b'{"imported_runs":%s,"runs":[%s]}' % (terms, b",".join(documents))
        answer = self._send(
            "POST", "/runs/batch", content=body, params={"any_direction": any_direction}
        )
        stored: int = self._checked(answer).json()["stored"]
        return stored

    def records(self, project: str) -> Any:
        answer = self._send("GET", f"/projects/{project}/records", timeout=_NO_DEADLINE)
        return self._checked(answer).json()

    def upload_records(self, project: str, document: bytes, *, before_runs: bool = False) -> None:
        answer = self._send(
            "PUT",
            f"/projects/{project}/records",
            content=gzip.compress(document, compresslevel=1),
            headers={"Content-Encoding": "gzip"},
            params={"before_runs": before_runs},
            timeout=_NO_DEADLINE,
        )
        self._checked(answer)

    def lease(self, project: str, asking: LeaseRequest) -> Lease:
        answer = self._post(f"/projects/{project}/leases", asking.model_dump_json().encode())
        return Lease.model_validate_json(answer.content)

    def report(self, job_id: int, report: Report) -> JobState:
        """Returns the job's state afterwards, from which the agent learns of a cancellation."""
        answer = self._post(f"/jobs/{job_id}/reports", report.model_dump_json().encode())
        state: JobState = answer.json()["state"]
        return state

    def upload_job(self, job: FinishedJob) -> int:
        """Returns its id."""
        route = f"/projects/{job.request.project}/finished-jobs"
        job_id: int = self._post(route, job.model_dump_json().encode()).json()["id"]
        return job_id

    def reserve(self, project: str, wish: Reservation) -> Coverage:
        answer = self._post(f"/projects/{project}/reservations", wish.model_dump_json().encode())
        return Coverage.model_validate_json(answer.content)

    def get(self, route: str, **params: str | int | bool | None) -> Any:
        """The JSON document of one of the API's routes."""
        given = {name: value for name, value in params.items() if value is not None}
        return from_json(self._checked(self._send("GET", route, params=given)).content)

    def file(self, route: str, media_type: str, **params: str | int | None) -> bytes:
        """Uncompressed, since gzip takes longer over floats than it saves."""
        given = {name: value for name, value in params.items() if value is not None}
        answer = self._send("GET", route, params=given, headers={"Accept-Encoding": "identity"})
        return self._checked(answer, media_type).content

    def write(self, method: str, route: str, body: object = None, **params: str) -> Any:
        """Sends a user's request, whose refusal is a fault of their input."""
        try:
            return self._checked(self._send(method, route, json=body, params=params)).json()
        except RejectedError as error:
            raise InputError(str(error)) from None

    def pages(self, route: str, **params: str | int | bool | None) -> Iterator[Any]:
        page = self.get(route, **params)
        yield page
        while page["next"]:
            yield (page := self.get(route, **params, cursor=page["next"]))

    def items(self, route: str, **params: str | int | bool | None) -> list[Any]:
        return [item for page in self.pages(route, **params) for item in page["items"]]

    def only_project(self) -> str:
        """The server's one project, for a command that was given no --project."""
        names: list[str] = [project["name"] for project in self.items("/projects")]
        if not names and "Authorization" not in self._http.headers:
            raise InputError("the server has no public project; set PGASWATCH_TOKEN to read others")
        if len(names) != 1:
            raise InputError(
                f"name one with --project; the server has: {', '.join(names) or 'none'}"
            )
        return names[0]

    def _post(self, route: str, content: bytes) -> httpx.Response:
        return self._checked(self._send("POST", route, content=content))

    def _send(self, method: str, route: str, **parts: Any) -> httpx.Response:
        """Every write is idempotent, so trying again is safe."""
        # The one PUT is an import's compressed records, which no runner sends.
        if method == "POST" and "content" in parts:
            try:
                parts["content"] = mask_json(parts["content"])
            except ValueError as error:
                raise RejectedError(f"not valid JSON: {error}") from None
        for pause in (0.0, *_PAUSES_BETWEEN_TRIES):
            time.sleep(pause)
            try:
                response = self._http.request(method, route, **parts)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
                continue
            if not response.is_server_error and response.status_code != 429:
                return response
            cause = _detail(response)
        raise UnreachableError(f"{self.url} does not answer ({cause})")

    def _checked(self, response: httpx.Response, wanted: str = "json") -> httpx.Response:
        media_type = response.headers.get("Content-Type", "")
        is_json = "json" in media_type
        # A proxy's sign-in page is a 200 too, and must not count as an acknowledgement.
        if response.is_success and wanted in media_type:
            return response
        if response.status_code == 401 and "Authorization" not in self._http.headers:
            raise InputError(f"PGASWATCH_TOKEN is not set: {_detail(response)}")
        if response.status_code in (401, 403):
            raise InputError(f"{self.url} refused PGASWATCH_TOKEN: {_detail(response)}")
        if response.status_code == 404 and is_json and response.json().get("errors"):
            raise InputError(_detail(response))
        if response.status_code in (404, 405) and "problem+json" in media_type:
            raise InputError(f"{self.url} is older than this pgaswatch; upgrade it first")
        if response.status_code == 409:
            raise ConflictError(_detail(response))
        if response.status_code == 412:
            raise OutdatedError(_detail(response))
        if response.status_code in (400, 413, 422):
            raise RejectedError(_detail(response))
        raise InputError(f"PGASWATCH_URL: {self.url} is not pgaswatch ({_detail(response)})")


def _detail(response: httpx.Response) -> str:
    try:
        return str(response.json()["detail"])
    except (ValueError, KeyError, TypeError):
        return f"HTTP {response.status_code} {response.reason_phrase}"
