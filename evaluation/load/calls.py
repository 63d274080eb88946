"""Calls every route, Python method and command on one project, and times each."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

import click

from evaluation.load.generated_runs import commit, hash_of
from evaluation.load.loaded_service import Load, seconds_for
from evaluation.load.shapes import Json, Shape
from pgaswatch import job_documents as jobs
from pgaswatch.documents.runs import CommitGraph
from pgaswatch.queries import Project
from testbed.service import PGASWATCH

_PLACE = {"machine": "machine-0", "config": "config-0"}
_AGENT = _PLACE | {"agent": "agent"}
_REASON = {"reason": "A trial"}
_CLAIM = {"name": "near", "benchmark": "benchmark-0", "subject": "one", "reference": "other"}
_VERDICT = {"verdict": "regression", "summary": "Slower"}
# Its exit statuses for a verdict.
_COMPARED = (0, 1, 4)


def routes_of(load: Load) -> dict[str, tuple[str, str, list[Json]]]:
    """The method, path and parameters of each, by its name."""
    return {
        each["operationId"]: (method, path.removeprefix("/api/v1"), each.get("parameters", []))
        for path, methods in load.api.get("/openapi.json").json()["paths"].items()
        for method, each in methods.items()
    }


class Calls:
    def __init__(self, load: Load, shape: Shape, project: str, folder: Path) -> None:
        self._load, self._shape, self._name, self._folder = load, shape, project, folder
        self._routes, self._next = routes_of(load), shape.commits
        self._ends = {"base": hash_of(shape.commits - 35), "head": hash_of(shape.commits - 1)}
        self._job = {"kind": "compare", "project": project, **_PLACE, **self._ends}
        self.seconds: dict[str, float] = {}

    def make_all(self) -> None:
        self._uploads()
        self._route("get_health")
        # Otherwise each correction's analysis would disturb the calls after it.
        self._load.database.execute("DELETE FROM reviews")
        self._load.settle()
        with self._load.workers_paused(2):
            self._reads(self._triage())
            self._methods()
            self._settings()
            self._commands()
        self.seconds["analysis of everything"] = seconds_for(self._load.settle)
        self._command("delete-project", self._name, "--confirm", self._name)
        self._route("create_project", {"name": self._name})
        self._route("delete_project", confirm=self._name)

    def _time(self, name: str, work: Callable[[], Any]) -> Any:
        """Keeps the best of its trials."""
        answers = []
        seconds = seconds_for(lambda: answers.append(work()))
        self.seconds[name] = min(seconds, self.seconds.get(name, seconds))
        return answers[0]

    def _route(self, route: str, body: object = None, case: str = "", **values: Any) -> Any:
        method, path, _ = self._routes[route]
        query = {key: value for key, value in values.items() if f"{{{key}}}" not in path}
        address = path.format(name=self._name, **values)
        send = partial(self._load.api.request, method, address, json=body, params=query)
        answer = self._time(f"{route} {case}".strip(), send)
        if answer.is_error:
            del self.seconds[f"{route} {case}".strip()]
            raise click.ClickException(f"{route}: {answer.text}")
        return (
            answer.json()
            if "json" in answer.headers.get("content-type", "") and answer.content
            else None
        )

    def _run(self, series: int | None = None) -> Json:
        """Of a new commit."""
        self._next += 1
        return self._shape.run(self._name, self._next - 1, series=series)

    def _uploads(self) -> None:
        shape, load = self._shape, self._load

        def until_analysed(case: str, runs: list[Json]) -> None:
            waits = []
            for run in runs:
                upload = partial(self._route, "upload_run", run, f"of {case}")
                waits.append(seconds_for(upload) + seconds_for(load.settle))
            self.seconds[f"upload and analysis of {case}"] = median(waits)

        until_analysed("one result", [self._run(1) for _ in range(5)])
        if shape.steady:
            runs = [self._run(2 * shape.steady + 1) for _ in range(5)]
            moved = [run | {"results": run["results"][-1:]} for run in runs]
            until_analysed("one result with steps", moved)
        until_analysed("a whole run", [self._run() for _ in range(3)])
        middle = shape.commits // 2
        until_analysed("a backfilled commit", [self._backfill(middle + at) for at in range(3)])
        until_analysed("an old row", [self._backfill(-at, parents=[]) for at in (9, 3, 6)])
        with ThreadPoolExecutor() as pool:
            old = pool.submit(load.api.post, "/runs", json=self._backfill(-12, parents=[]))
            time.sleep(0.02)
            self._route("upload_run", self._run(1), "of a result, beside an old row")
            old.result().raise_for_status()
        load.settle()
        self._route("upload_runs", {"runs": [self._run() for _ in range(2)]})
        load.settle()
        if shape.has_graph:
            for age in (9, 6, 3):
                self._route("upload_commits", shape.topic(0, age, age), "of a rebased branch")
            self._route("upload_commits", self._graph())
            load.settle()
            self._route(
                "upload_run", self._backfill(middle, **shape.merged_commit()), "of a merged commit"
            )
            load.settle()

    def _backfill(self, number: int, **facts: object) -> Json:
        """Of a commit that the project does not know."""
        run = self._shape.run(self._name, number, series=1)
        return run | {"commit": commit(number) | {"hash": uuid4().hex, **facts}}

    def _graph(self) -> Json:
        self._next += 1
        return {
            "branch": "main",
            "head": hash_of(self._next - 1),
            "commits": [commit(self._next - 1)],
        }

    def _triage(self) -> dict[str, object]:
        """Returns the id of one thing of each kind."""
        route = self._route
        listed = route("list_alerts", machine="machine-0")["items"]
        first, second, *_ = alerts = [each for each in listed if each["series_count"] > 1]
        series = route("list_alert_changes", id=first["id"])["items"][0]["series"]["id"]
        route("triage_alert", {"note": "Seen"}, id=first["id"])
        route(
            "triage_alerts", {"alerts": [{"id": each["id"], "ticket": "1"} for each in alerts[:4]]}
        )
        route("comment_on_alert", {"text": "Seen"}, id=first["id"])
        route("merge_alerts", {"alert": second["id"]}, id=first["id"])
        route("unmerge_alert", id=second["id"])
        route("split_alert", {"series": [series]}, id=first["id"])
        route("cancel_job", id=route("confirm_alert", id=second["id"])["id"])
        route("create_job", self._job)
        job = route("lease_job", _AGENT)["job"]
        result = _VERDICT | self._ends
        route("report_on_job", {"agent": "agent", "state": "done", "result": result}, id=job["id"])
        route("reserve_commits", _AGENT | {"commits": [self._ends["head"]]})
        files = {"result": result | {"report": "Slower"}, "reproducer": "AAAA"}
        job = route("upload_finished_job", {"key": str(uuid4()), "request": self._job, **files})
        note = {"machine": "machine-0", "at": commit(0)["committed_at"], "text": "Rewired"}
        route("remove_note", id=route("add_note", note)["id"])
        route("add_note", note)
        route("add_claim", _CLAIM)
        run = route("list_runs", limit=1)["items"][0]["id"]
        return {"alerts": second["id"], "series": series, "jobs": job["id"], "runs": run}

    def _reads(self, ids: dict[str, object]) -> None:
        base, head = self._ends.values()
        values = {**_PLACE, **self._ends, "good": base, "bad": head, "commit": head, "q": "mark-1"}
        values |= {"claim": "near", "benchmark": "benchmark-0", "since": commit(0)["committed_at"]}
        for name, (method, path, parameters) in self._routes.items():
            # Those of a session would lead to an identity provider.
            if method == "get" and not path.startswith(("/session/", "/health")):
                wanted = {each["name"] for each in parameters if each["required"]} - {"name"}
                wanted |= {"config"} & {each["name"] for each in parameters if "machine" in wanted}
                known: Json = values | {"id": ids.get(path.split("/")[1])}
                # A route that has nothing to show is listed as not timed.
                with suppress(click.ClickException):
                    for _ in range(3):
                        self._route(name, **{key: known[key] for key in wanted})
                        if self.seconds[name] > 0.3:
                            break

    def _settings(self) -> None:
        route, own = self._route, {"project": self._name, "role": "read"}
        route("sign_in", {"token": self._load.service.token})
        self._load.api.cookies.clear()
        route("sign_out")
        route("revoke_token", id=route("issue_token", own | {"name": "reader"})["id"])
        route("remove_member", id=route("set_member", own | {"email": "@example.org"})["id"])
        hook = {"kind": "webhook", "target": self._load.service.url}
        route("remove_destination", id=route("add_destination", hook)["id"])
        route("remove_claim", claim="near")
        route("configure_project", {"smallest_change": 0.02})
        one, other = (each["id"] for each in route("list_series", limit=2)["items"])
        route("configure_series", {"smallest_change": 0.03}, id=one)
        run = route("list_runs", limit=1)["items"][0]["id"]
        route("retract_run", _REASON, id=run)
        route("restore_run", id=run)
        dates = (commit(self._shape.commits - age)["committed_at"] for age in (9, 2))
        period = dict(zip(("start", "end"), dates, strict=True)) | _PLACE | _REASON
        rename = {"field": "benchmark", "old": "benchmark-0", "new": "renamed"}
        route("undo_correction", id=route("retract_period", period)["id"])
        route("undo_correction", id=route("join_renamed", rename)["id"])
        route("undo_correction", id=route("join_series", {"series": other}, id=one)["id"])

    def _methods(self) -> None:
        name, service = self._name, self._load.service
        project = Project(name, service.url, service.token)
        client = project.client
        listing = f"/projects/{name}/series"
        finished = {"key": uuid4(), "request": self._job, "result": _VERDICT | self._ends}

        def documents(count: int) -> list[bytes]:
            return [json.dumps(self._run()).encode() for _ in range(count)]

        def call(method: Callable[..., Any], *arguments: object, **keywords: Any) -> Any:
            def work() -> Any:
                answer = method(*arguments, **keywords)
                return list(answer) if hasattr(answer, "__next__") else answer

            return self._time(method.__qualname__, work)

        for method in (project.results, project.history, project.frame):
            call(method, **_PLACE, benchmark="benchmark-0", ranks=1)
        for reader in (client.get, client.pages, client.items):
            call(reader, listing)
        call(client.file, listing, "json")
        call(client.create_project, name, "main")
        call(client.history, name, "main")
        call(client.upload_run, *documents(1))
        call(client.upload_runs, documents(2))
        call(client.upload_graph, name, CommitGraph(**self._graph() | {"branch": "new"}))
        call(client.write, "POST", "/jobs", self._job)
        lease = call(client.lease, name, jobs.LeaseRequest.model_validate(_AGENT))
        call(client.report, lease.job.id, jobs.Report(agent="agent", state="running"))
        call(client.reserve, name, jobs.Reservation.model_validate(_AGENT | {"commits": []}))
        call(client.upload_job, jobs.FinishedJob.model_validate(finished))
        records = call(client.records, name)
        call(client.upload_records, name, json.dumps(records).encode())
        self._route("put_records", records)
        call(client.only_project)
        os.environ.update(service.environment)
        call(client.from_environment)

    def _command(self, *words: object) -> str:
        command, variables = [PGASWATCH, *map(str, words)], self._load.service.environment
        run = partial(subprocess.run, command, env=os.environ | variables, capture_output=True)
        ended = self._time(f"pgaswatch {words[0]}", run)
        if ended.returncode not in (_COMPARED if words[0] == "compare" else [0]):
            raise click.ClickException(ended.stderr.decode())
        return str(ended.stdout.decode())

    def _commands(self) -> None:
        command, own, table = self._command, f"--project={self._name}", self._folder / "row.csv"
        command("compare", own, "--machine=machine-0", *self._ends.values())
        command("report", own, *self._ends.values())
        command("export", own, "--benchmark=benchmark-0", "--machine=machine-0", "-o", table)
        table.write_text(f"benchmark,value,unit,commit,date\nput,1,us,{uuid4().hex},2001-01-01\n")
        command("import", own, table)
        command("retract", self._route("list_runs", limit=1)["items"][0]["id"], "--reason=A trial")
        joined = command("join", own, "benchmark", "benchmark-0", "new")
        command(
            "direction", "higher", own, "--machine=machine-0", "--benchmark=new", "--metric=time"
        )
        command("undo", joined.partition(":")[0])
        command("corrections", own)
