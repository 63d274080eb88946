"""The runs of batches that somebody stopped, perhaps because their config was wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.outcome import was_interrupted
from pgaswatch.documents.runs import SETTINGS_KEY, Run
from pgaswatch.measuring.config.fingerprint import fingerprint
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.scheduling.batches import MEASUREMENT_GROUP, Batches, disown
from pgaswatch.measuring.scheduling.spool import Spool
from pgaswatch.system.text.progress import log


@dataclass(frozen=True)
class _Interrupted:
    folder: BatchFolder
    runs: dict[Path, Run]

    def __str__(self) -> str:
        began = min(run.started_at for run in self.runs.values()).astimezone()
        measured = {run.commit.hash for run in self.runs.values()}
        labels = [each.label for each in self.folder.plan.builds if each.commit.hash in measured]
        runs = f"{len(self.runs)} run{'s' * (len(self.runs) > 1)} of {', '.join(labels)}"
        return f"the interrupted batch of {began:%Y-%m-%d %H:%M} ({runs})"


def review_interrupted(config: RunnerConfig, batches: Batches, spool: Spool) -> None:
    """Names each. One with other settings than today's would raise an alert, so it is held back."""
    settings = {each.config: fingerprint(each)[SETTINGS_KEY] for each in config.configs}
    for batch in _interrupted(batches, spool.waiting()):
        runs = batch.runs.values()
        if all(run.environment.get(SETTINGS_KEY) == settings.get(run.config) for run in runs):
            log(f"{batch} will be uploaded too; `pgaswatch upload --discard-interrupted` drops it")
            continue
        disown(batch.folder)
        spool.hold(batch.runs)
        log(
            f"{batch} had other settings, and is held back; `pgaswatch upload` sends it, "
            "and with --discard-interrupted drops it"
        )


def settle_interrupted(batches: Batches, spool: Spool, *, discard: bool) -> None:
    """For somebody who asks for everything to be uploaded, or everything else."""
    for batch in _interrupted(batches, [*spool.waiting(), *spool.held()]):
        log(f"{'discarding' if discard else 'uploading'} {batch}")
        if discard:
            disown(batch.folder)
            spool.discard(batch.runs)
    if discard:
        # Their batch folders may be gone by now.
        spool.discard(spool.held())
    spool.release()


def _interrupted(batches: Batches, files: list[Path]) -> Iterator[_Interrupted]:
    folders = batches.named(f"{MEASUREMENT_GROUP}-*") if files else []
    if not (folders := list(filter(was_interrupted, folders))):
        return
    runs = {file: Run.model_validate_json(file.read_bytes()) for file in files}
    for folder in folders:
        if own := {file: run for file, run in runs.items() if run.batch == folder.plan.id}:
            yield _Interrupted(folder, own)
