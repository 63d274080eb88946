"""Runs wait on disk, one JSON document a file, until the server has acknowledged them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pgaswatch.client.batches import in_batches
from pgaswatch.client.http import Client, RejectedError
from pgaswatch.documents.runs import Run
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.disk import make_private, write_atomically
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.secrets import mask_json

_HELD = "held"


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        make_private(folder)

    def save(self, run: Run) -> None:
        file = self.folder / f"{run.started_at:%Y%m%dT%H%M%S.%f}-{run.id}.json"
        document = run.model_dump_json(exclude_defaults=True).encode()
        write_atomically(file, mask_json(document).decode())

    def waiting(self) -> list[Path]:
        return sorted(self.folder.glob("*.json"))

    def held(self) -> list[Path]:
        return sorted(self.folder.glob(f"{_HELD}/*.json"))

    def hold(self, files: Iterable[Path]) -> None:
        (self.folder / _HELD).mkdir(exist_ok=True)
        for file in files:
            file.replace(self.folder / _HELD / file.name)

    def release(self) -> None:
        for file in self.held():
            file.replace(self.folder / file.name)

    def discard(self, files: Iterable[Path]) -> None:
        for file in files:
            file.unlink()

    def commits(self) -> set[str]:
        """The hashes of those whose runs are waiting."""
        return {Run.model_validate_json(file.read_bytes()).commit.hash for file in self.waiting()}

    def upload(self, client: Client) -> None:
        """A run that the server rejects is set aside, so that it holds up no other."""
        rejected, files = self.folder / "rejected", self.waiting()
        refusals = []
        for batch in in_batches(files, lambda file: file.stat().st_size):
            with suppress(RejectedError):
                client.upload_runs([file.read_bytes() for file in batch])
                self.discard(batch)
        for file in filter(Path.exists, files):
            try:
                client.upload_run(file.read_bytes())
            except RejectedError as error:
                rejected.mkdir(exist_ok=True)
                file.replace(rejected / file.name)
                refusals.append(error)
            else:
                file.unlink()
        log(f"runs uploaded to {client.url}: {len(files) - len(refusals)}")
        if refusals:
            raise PgaswatchError(
                f"the server rejected {len(refusals)} of the runs, now in {rejected}: {refusals[0]}"
            )
