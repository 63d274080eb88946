"""Stores what is new in a file, and finds the cells that were edited since it was imported."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID, uuid5

from pgaswatch.client.importing.readings import Reading
from pgaswatch.client.importing.source import place_in
from pgaswatch.client.importing.warnings import Warnings
from pgaswatch.client.transfer.plans import File, PlacedPart
from pgaswatch.client.transfer.resolve_commit import label_of
from pgaswatch.client.transfer.runs import content_digest, run_document, run_id, split_into_runs
from pgaswatch.client.transfer.staging import Staging
from pgaswatch.client.transfer.stored_project import REPLACED, ImportedRun, StoredProject
from pgaswatch.client.transfer.unstored import Edit, Unstored
from pgaswatch.documents.runs import label_hash

OnEdit = Literal["report", "replace", "append"]
# With more, and none the same, a file of the same name is taken to be measured anew.
_MOST_EDITS_WITHOUT_A_MATCH = 2


@dataclass
class Totals:
    runs: int = 0
    edited: int = 0
    further: int = 0
    """Results that another file had other values for."""
    edits: Warnings = field(default_factory=Warnings)


@dataclass
class FileUpload:
    project: StoredProject
    staging: Staging
    file: File
    on_edit: OnEdit
    totals: Totals
    # By the name of the file that a stored run came from: how many results match this file's.
    _same: Counter[str] = field(default_factory=Counter)
    _differing: Counter[str] = field(default_factory=Counter)
    # Stored runs that one of the file's parts accounts for, and no other part may.
    _claimed: set[UUID] = field(default_factory=set)
    # For each part that is in doubt, the stored runs that agree with it.
    _agreeing: dict[int, list[ImportedRun]] = field(default_factory=dict)

    def store(self, parts: list[PlacedPart], on_done: Callable[[int], None]) -> None:
        """Only the whole file shows whether other values are edits, so such parts come last."""
        in_doubt = []
        # The server appends a newer commit much sooner than it inserts an older one.
        for placed in sorted(parts, key=lambda placed: placed.commit.committed_at):
            if self._store_unless_in_doubt(placed):
                on_done(placed.part.count)
            else:
                in_doubt.append(placed)
        for placed in in_doubt:
            self._store_with_edits(placed)
            on_done(placed.part.count)

    def _store_unless_in_doubt(self, placed: PlacedPart) -> bool:
        """False if in doubt, when it stores nothing."""
        readings = self._load(placed)
        launches, digest = list(split_into_runs(readings)), content_digest(readings)
        self.totals.runs += len(launches)
        ids = [
            run_id(self.project.name, placed.part.origin, number, launch)
            for number, launch in enumerate(launches)
        ]
        stored = self._stored_runs(placed, ids)
        if not stored:
            self._upload(placed, dict(zip(ids, launches, strict=True)), digest)
            return True
        is_unchanged = [run for run in stored if run.content_digest == digest]
        if is_unchanged and not any(run.is_replaced for run in stored):
            self._same[is_unchanged[0].imported_from] += len(readings)
            self._claimed.update(run.id for run in is_unchanged)
            return True
        unstored, agreeing, others = Unstored(readings), [], []
        for run in (run for run in stored if not run.is_replaced):
            results = self.project.readings_of(run)
            if (overlap := unstored.compare(results)).differing:
                others.append((run, results))
            else:
                unstored.remove(results)
                agreeing.append(run)
                self._same[run.imported_from] += overlap.same
                self._claimed.update([run.id] if overlap.same else [])
        overlaps = [(run, unstored.compare(results)) for run, results in others]
        for run, overlap in overlaps:
            self._same[run.imported_from] += overlap.same
            self._differing[run.imported_from] += len(overlap.differing)
        if not self.file.is_log and any(overlap.differing for _, overlap in overlaps):
            self._agreeing[id(placed)] = agreeing
            return False
        self._upload_readings(placed, list(unstored), digest)
        return True

    def _store_with_edits(self, placed: PlacedPart) -> None:
        agreeing = self._agreeing[id(placed)]
        readings = self._load(placed)
        unstored, digest = Unstored(readings), content_digest(readings)
        for run in agreeing:
            unstored.remove(self.project.readings_of(run))
        is_complete = True
        for run in self._stored_runs(placed, []):
            if any(run.id == own.id for own in agreeing) or run.is_replaced:
                continue
            results = self.project.readings_of(run)
            if not unstored.compare(results).differing:
                # Another part has stored it since this one was put aside.
                unstored.remove(results)
                continue
            if not self._is_earlier_version(placed, run):
                self.totals.further += len(unstored.compare(results).differing)
                continue
            self._claimed.add(run.id)
            edits = unstored.remove(results)
            # Values that were retracted are in no need of replacing.
            if self.on_edit == "append" or run.retraction_reason is not None:
                for edit in edits:
                    unstored.put_back(edit.new)
            elif edits:
                self._report(placed, edits)
                if self.on_edit == "replace":
                    self._replace(placed, run, results, edits)
                else:
                    is_complete = False
        self._upload_readings(placed, list(unstored), digest if is_complete else None)

    def _is_earlier_version(self, placed: PlacedPart, run: ImportedRun) -> bool:
        """Whether the run came from this file, and not from another launch of the commit."""
        same, differing = self._same[run.imported_from], self._differing[run.imported_from]
        has_its_name = run.imported_from == self.file.name != "-"
        if same >= differing or self.on_edit == "replace":
            return same >= differing or has_its_name
        is_small = differing <= _MOST_EDITS_WITHOUT_A_MATCH
        return has_its_name and placed.part.names_its_commit and is_small

    def _stored_runs(self, placed: PlacedPart, ids: list[UUID]) -> list[ImportedRun]:
        """The imported runs of the same commit, date, machine, config and branch."""
        origin, header = placed.part.origin, placed.header
        started = placed.part.facts.started_at or origin.date
        branch = origin.branch or self.project.main_branch
        place = (header["machine"], header.get("config", "default"), branch)
        # An earlier import may not have known the release that a label names.
        hashes = dict.fromkeys([placed.commit.hash, label_hash(label_of(origin))])
        found = {own: self.project.runs[own] for own in ids if own in self.project.runs}
        for run in self.project.runs_at(hashes):
            is_then = run.started_at == (started or run.committed_at)
            if is_then and (run.machine, run.config, run.branch) == place:
                found[run.id] = run
        return [run for run in found.values() if run.id in ids or run.id not in self._claimed]

    def _report(self, placed: PlacedPart, edits: list[Edit]) -> None:
        self.totals.edited += len(edits)
        for stored, new in edits:
            result, label = new.result, label_of(placed.part.origin)
            self.totals.edits.add(
                place_in(self.file.name, new.line),
                f"{result.benchmark!r} ({result.metric!r}) at {label!r} was imported as "
                f"{_shown(stored)!r}, and is now {_shown(new)!r}",
            )

    def _replace(
        self, placed: PlacedPart, run: ImportedRun, results: list[Reading], edits: list[Edit]
    ) -> None:
        """A run never changes, so it is retracted and stored again with the new values."""
        reason = REPLACED + self.file.name[-200:]
        self.project.outbox.send()
        self.project.client.write("POST", f"/runs/{run.id}/retraction", {"reason": reason})
        run.retraction_reason = reason
        new = {edit.new.template.series: edit.new for edit in edits}
        corrected = [new.get(stored.template.series, stored) for stored in results]
        self._upload(placed, {uuid5(run.id, "replacement"): corrected}, None, must_follow=True)
        self.project.outbox.send()

    def _upload_readings(
        self, placed: PlacedPart, readings: list[Reading], digest: str | None
    ) -> None:
        runs = {
            run_id(self.project.name, placed.part.origin, number, launch): launch
            for number, launch in enumerate(split_into_runs(readings))
        }
        self._upload(placed, runs, digest)

    def _upload(
        self,
        placed: PlacedPart,
        runs: dict[UUID, list[Reading]],
        digest: str | None,
        *,
        must_follow: bool = False,
    ) -> None:
        """The last run gets the digest, which tells a later import that all of them are stored.

        With `must_follow`, they replace a retracted run, whatever else has been imported since.
        """
        header = placed.header
        for number, (own_id, readings) in enumerate(runs.items(), start=1):
            while own_id in self.project.runs:
                # A value that was measured again is new, even if it is equal.
                own_id = uuid5(own_id, "again")
            context = {"imported_from": self.file.name}
            if digest and number == len(runs):
                context["content_digest"] = digest
            document = run_document(header, readings, id=str(own_id), context=context)
            known = None if must_follow else len(self.project.runs_at([placed.commit.hash]))
            self.project.outbox.add(document, len(readings), placed.commit.hash, known)
            self._claimed.add(own_id)
            defaults = {"config": "default", "branch": self.project.main_branch}
            commit = {"commit": placed.commit.hash, "committed_at": placed.commit.committed_at}
            fields = defaults | header | commit | context | {"id": own_id}
            self.project.note(ImportedRun.model_validate(fields))

    def _load(self, placed: PlacedPart) -> list[Reading]:
        return [reading for own in placed.part.staged for reading in self.staging.load(own)]


def _shown(reading: Reading) -> str:
    if reading.template.status != "ok":
        return reading.template.status
    more = ["..."] if reading.samples[5:] else []
    return f"{', '.join([*map(str, reading.samples[:5]), *more])} {reading.template.unit}".strip()
