"""Loads published benchmark results into a project."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from evaluation.detection.serving import Json, timing, upload
from pgaswatch.client import Client
from pgaswatch.documents import Commit, CommitGraph
from pgaswatch.errors import InputError
from pgaswatch.system.git import git_log
from testbed.service import PGASWATCH, Service

_SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def load(service: Service, client: Client, sources: Mapping[str, Path | None]) -> list[str]:
    """Returns the projects, which are named after the formats. One with runs is left as it is."""
    for name in ("asv", "google_benchmark", "legion"):
        if not (folder := sources[name]):
            continue
        client.create_project(project := name.replace("_", "-"), "main")
        if client.get(f"/projects/{project}/runs", limit=1)["items"]:
            print(f"{project}: loaded before, so {folder} is not read")
        elif name == "asv":
            _load_asv(service, project, folder)
        elif name == "google_benchmark":
            _load_google_benchmark(client, project, folder)
        elif repository := sources["repository"]:
            _load_legion(client, project, folder, repository)
    if projects := [project["name"] for project in client.items("/projects")]:
        return projects
    raise InputError(f"{service.data} holds no history")


def _load_asv(service: Service, project: str, folder: Path) -> None:
    command = [str(PGASWATCH), "import", str(folder), "--project", project]
    if subprocess.run(command, env={**os.environ, **service.environment}).returncode:
        raise InputError(f"{folder} could not be imported")


def _load_google_benchmark(client: Client, project: str, folder: Path) -> None:
    """As Kokkos publishes them: the context names the commit, and only caches tell nodes apart."""
    groups = defaultdict(list)
    for file in _documents(folder):
        context = file.get("context", {})
        if date := context.get("GIT_COMMIT_DATE"):
            caches = ", ".join(
                f"L{cache['level']} {cache['size'] // 1024}K/{cache['num_sharing']}"
                for cache in context["caches"]
            )
            key = datetime.fromisoformat(date), context["GIT_COMMIT_HASH"], caches
            groups[key].append(file)
    if not groups:
        raise InputError(f"no file in {folder} has a GIT_COMMIT_DATE in its context")
    commits: dict[str, Commit] = {}
    for (date, name, _), files in sorted(groups.items()):
        subject = files[0]["context"].get("GIT_COMMIT_DESCRIPTION", "")
        commit = Commit(hash=name, parents=list(commits)[-1:], committed_at=date, subject=subject)
        commits.setdefault(name, commit)
    _upload_graph(client, project, list(commits.values()), list(commits))
    for (_, name, caches), files in sorted(groups.items()):
        samples = defaultdict(list)
        for row in (row for file in files for row in file["benchmarks"]):
            if row["run_type"] == "iteration" and not row.get("error_occurred"):
                benchmark, _, arguments = row["name"].partition("/")
                samples[benchmark, arguments].append(row["real_time"] * _SECONDS[row["time_unit"]])
        results = [timing(key[0], own, params={"args": key[1]}) for key, own in samples.items()]
        facts = {"caches": caches}
        upload(client, commits[name], results, project=project, machine="ci", environment=facts)


def _load_legion(client: Client, project: str, folder: Path, repository: Path) -> None:
    """A file for each launch. Only those of the branch `master` are taken."""
    commits = {commit.hash: commit for commit in git_log(repository, "master")}
    runs: dict[tuple[str, str], dict[tuple[str, str, int], list[float]]] = defaultdict(dict)
    for file in _documents(folder):
        facts = file.get("metadata", {})
        if facts.get("branch") == "master" and facts["commit"] in commits:
            series = facts["benchmark"], " ".join(facts["argv"]), facts.get("nodes", 1)
            seconds = float(file["measurements"]["time_seconds"])
            runs[facts["commit"], facts["host"]].setdefault(series, []).append(seconds)
    if not runs:
        raise InputError(f"no file in {folder} is of a commit on master in {repository}")
    _upload_graph(client, project, list(commits.values()), sorted({name for name, _ in runs}))
    for name, host in sorted(runs, key=lambda run: commits[run[0]].committed_at):
        results = [
            timing(benchmark, samples, params={"argv": argv}, ranks=nodes, nodes=nodes)
            for (benchmark, argv, nodes), samples in runs[name, host].items()
        ]
        upload(client, commits[name], results, project=project, machine=host)


def _documents(folder: Path) -> Iterator[Json]:
    for file in sorted(folder.rglob("*.json")):
        try:
            yield json.loads(file.read_bytes())
        except ValueError as error:
            raise InputError(f"{file} is not JSON: {error}") from None


def _upload_graph(client: Client, project: str, commits: list[Commit], measured: list[str]) -> None:
    graph = CommitGraph(branch="main", head=commits[-1].hash, commits=commits, measured=measured)
    client.upload_graph(project, graph)
