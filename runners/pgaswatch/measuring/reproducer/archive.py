"""Packs one benchmark's sources with the commands that build and launch it."""

import io
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from pgaswatch.batch.suite.catalogue import family_folder, shared_sources, sources_in, suite_folder
from pgaswatch.measuring.reproducer.case import Case
from pgaswatch.measuring.reproducer.commands import case_file
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.secrets import mask


def archive_of(case: Case, report: str) -> bytes:
    """A gzipped tar archive of one folder, "reproducer"."""
    files = {
        "reproduce.sh": Path(__file__).with_name("reproduce.sh").read_bytes(),
        "case.sh": case_file(case).encode(),
        "REPORT.md": mask(report).encode(),
        **{f"benchmarks/{name}": source.read_bytes() for name, source in _sources(case)},
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"reproducer/{name}")
            entry.size, entry.mtime = len(content), int(time.time())
            entry.mode = 0o755 if content.startswith(b"#!") else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _sources(case: Case) -> Iterator[tuple[Path, Path]]:
    """Each with its path in the suite. The other runtimes' variants stay out."""
    family, folders = case.launch.benchmark, case.config.suite.folders
    for source in shared_sources(family, folders):
        yield source.relative_to(suite_folder()), source
    folder, others = family_folder(family, folders), RUNTIMES.keys() - {case.runtime}
    for source in sources_in(folder):
        if (inside := source.relative_to(folder)).parts[0] not in others:
            yield Path("families", family, inside), source
