"""`pgaswatch import` of other tools' files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path, PurePath

from pgaswatch.client.http import Client, ConflictError, OutdatedError, RejectedError
from pgaswatch.client.importing.readings import Origin
from pgaswatch.client.importing.series_units import SeriesUnits
from pgaswatch.client.importing.source import Hints
from pgaswatch.client.transfer.checkout_graph import graph_of
from pgaswatch.client.transfer.outbox import Outbox
from pgaswatch.client.transfer.plans import File, PlacedPart, place_parts, read_files
from pgaswatch.client.transfer.resolve_commit import (
    GitCommitResolver,
    ServerCommitResolver,
    label_of,
)
from pgaswatch.client.transfer.runs import place_of
from pgaswatch.client.transfer.staging import Staging, temporary_staging
from pgaswatch.client.transfer.stored_project import StoredProject
from pgaswatch.client.transfer.uploads import FileUpload, OnEdit, Totals
from pgaswatch.errors import InputError
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.progress_bar import progress_bar

_PlacedFiles = list[tuple[File, list[PlacedPart]]]


def import_files(
    paths: Sequence[str],
    hints: Hints,
    given: Origin,
    name: str | None,
    checkout: Path | None,
    on_edit: OnEdit = "report",
) -> None:
    """Reads and places everything first, so that a fault in one file stores nothing."""
    client = Client.from_environment()
    project = StoredProject(client, name or client.only_project())
    units = SeriesUnits(project.units)
    with temporary_staging() as staging:
        read = {path: read_files(path, hints, given, staging, units) for path in paths}
        origins = [part.origin for files in read.values() for file in files for part in file.parts]
        if not project.exists:
            project.main_branch = _main_branch(origins)
        server = ServerCommitResolver(project, origins, is_typed=given.commit is not None)
        resolver = GitCommitResolver(checkout, project, server, origins) if checkout else server
        placed = {
            path: _without_dated(
                project,
                [(file, place_parts(file, project.name, resolver.commit)) for file in files],
            )
            for path, files in read.items()
        }
        branch = given.branch or project.main_branch
        labels = _labels(project, [file for files in placed.values() for file in files])
        graph = graph_of(checkout, project, branch, labels.get(branch, ())) if checkout else None
        try:
            if not project.exists and client.create_project(project.name, project.main_branch):
                log(f"created the project {project.name}")
            project.exists = True
            if graph:
                client.upload_graph(project.name, graph)
            for path, files in placed.items():
                project.outbox = Outbox(client)
                totals = _until_current(
                    project, partial(_store, project, staging, path, files, on_edit)
                )
                _log_totals(path, totals, project.outbox, on_edit)
        except RejectedError as error:
            raise InputError(f"the server refused it: {error}") from None
    _warn_of_commits_outside(project, labels)


def _main_branch(origins: Sequence[Origin]) -> str:
    """For a new project. Only its main branch raises alerts, so that must have results."""
    branches = Counter(origin.branch for origin in origins)
    usual = (name for name in ("main", "master") if name in branches)
    return next(usual, None) or branches.most_common(1)[0][0] or "main"


def _without_dated(project: StoredProject, files: _PlacedFiles) -> _PlacedFiles:
    """Leaves out what was stored by its date, before its commit could be read."""
    stored = {
        (PurePath(run.imported_from).name, run.started_at, run.machine, run.config): run.commit
        for run in project.runs.values()
        if run.retraction_reason is None
    }

    def is_stored(file: File, placed: PlacedPart) -> bool:
        facts, origin = placed.part.facts, placed.part.origin
        if not (facts.was_dated and facts.started_at):
            return False
        key = (PurePath(file.name).name, facts.started_at, *place_of(origin, origin))
        return stored.get(key, placed.commit.hash) != placed.commit.hash

    return [(file, parts) for file, parts in files if not is_stored(file, parts[0])]


def _until_current(project: StoredProject, store: Callable[[], Totals]) -> Totals:
    """Starts anew whenever another import has stored runs of the same commits first."""
    while True:
        try:
            return store()
        except (OutdatedError, ConflictError):
            if not project.reload():
                raise


def _store(
    project: StoredProject, staging: Staging, path: str, files: _PlacedFiles, on_edit: OnEdit
) -> Totals:
    totals, done = Totals(), 0
    size = sum(part.count for file, _ in files for part in file.parts)
    with progress_bar(f"storing {path}", size) as bar:

        def advance(count: int) -> None:
            nonlocal done
            done += count
            bar.move_to(done)

        for file, parts in sorted(files, key=lambda own: _turn_of(own[1][0], project)):
            FileUpload(project, staging, file, on_edit, totals).store(parts, advance)
        project.outbox.send()
    return totals


def _turn_of(placed: PlacedPart, project: StoredProject) -> tuple[str, datetime]:
    """The server orders a branch once for each request that has commits of it."""
    branch = placed.part.origin.branch or project.main_branch
    return "" if branch == project.main_branch else branch, placed.commit.committed_at


def _log_totals(path: str, totals: Totals, outbox: Outbox, on_edit: OnEdit) -> None:
    for line in totals.edits.lines():
        log(printable(line))
    new = f"{outbox.sent_runs} of its {totals.runs} runs were new"
    log(f"{path}: stored {outbox.sent_results} results; {new}")
    if totals.edited and on_edit == "replace":
        log(f"{path}: replaced {totals.edited} edited results, and retracted their old runs")
    elif totals.edited:
        log(
            f"{path}: {totals.edited} edited results were not stored. Give --replace to store them "
            "in place of the old ones, or --append if they were measured again"
        )
    if totals.further:
        log(
            f"{path}: {totals.further} results differ from an earlier file's for the same commit "
            "and date, and were stored as further launches"
        )


def _labels(project: StoredProject, files: _PlacedFiles) -> dict[str, dict[str, str]]:
    """For each branch, how the files name each of its commits."""
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for placed in (placed for _, parts in files for placed in parts):
        origin = placed.part.origin
        labels[origin.branch or project.main_branch][placed.commit.hash] = label_of(origin)
    return labels


def _warn_of_commits_outside(project: StoredProject, labels: dict[str, dict[str, str]]) -> None:
    """Such as one whose date lies within git's history, but which git does not know."""
    if labels and project.main_branch not in labels:
        log(printable(f"nothing in it is of {project.main_branch}, the branch that raises alerts"))
    for branch, own in labels.items():
        inside = set(project.client.history(project.name, branch))
        if outside := [label for commit, label in own.items() if commit not in inside]:
            log(
                printable(
                    f"{len(outside)} commits, such as {outside[0]!r}, are not in the history of "
                    f"{branch}: their results are stored, but raise no alert"
                )
            )
