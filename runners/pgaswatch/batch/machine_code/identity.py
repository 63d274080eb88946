"""Fingerprints a build's programs, once, and again whenever a library outside it changes."""

import subprocess
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from pgaswatch.batch.machine_code.installation import Installation
from pgaswatch.batch.machine_code.pieces import digest_of
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.amounts import AMOUNTS_FAMILY
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import parallel_jobs
from pgaswatch.system.text.progress import log


class Fingerprint(NamedTuple):
    whole: str
    """Equal for two builds only if launching one says all about the other."""
    reachable: str
    """Without the functions that nothing calls, which can only move the others."""


class _Kept(BaseModel):
    fingerprint: Fingerprint
    outside: list[Path]


def fingerprints_of(
    programs: Iterable[Program], commit: str, dependencies: Mapping[str, str], env: Variables
) -> dict[str, Fingerprint]:
    """By family, and by program. One that is in doubt has none."""
    families: dict[str, list[Program]] = {}
    for program in programs:
        families.setdefault(program.family, []).append(program)
    families = {name: own for name, own in families.items() if not any(p.failure for p in own)}
    # Settings may share a program.
    distinct = {each.path: each for own in families.values() for each in own}
    try:
        unread = [each for each in distinct.values() if not _kept(each)]
        if unread and unread[0].prefix:
            installation = Installation.read(unread[0].prefix.folder, commit, env)
            with ThreadPoolExecutor(parallel_jobs()) as pool:
                list(pool.map(partial(_keep, installation), unread))
    except (subprocess.CalledProcessError, OSError, PgaswatchError) as error:
        log(f"  its code cannot be compared, so it is measured in any case: {error}")
    groups = families | _by_name(distinct.values())
    found = {name: [*filter(None, map(_kept, own))] for name, own in groups.items()}
    return {
        name: _together(kept, dependencies)
        for name, kept in found.items()
        if len(kept) == len(groups[name])
    }


def _by_name(programs: Iterable[Program]) -> dict[str, list[Program]]:
    named: dict[str, list[Program]] = {}
    for program in programs:
        named.setdefault(program.path.name, []).append(program)
    return named


def _together(kept: list[_Kept], dependencies: Mapping[str, str]) -> Fingerprint:
    files = sorted({file for each in kept for file in each.outside if file.exists()})
    outside = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    sides = zip(*(each.fingerprint for each in kept), strict=True)
    return Fingerprint(*(digest_of(side, outside, sorted(dependencies.items())) for side in sides))


def _keep(installation: Installation, program: Program) -> None:
    loaded = installation.load(program.path)
    # Unused code can only move the rest, as every launch of a static program does anyway.
    is_shuffled = program.link and program.is_static
    fingerprint = Fingerprint(loaded.reachable if is_shuffled else loaded.whole, loaded.reachable)
    if program.family == AMOUNTS_FAMILY:
        # Unused code takes memory too, and headers take time to compile.
        everything = digest_of(loaded.whole, installation.headers())
        fingerprint = Fingerprint(everything, everything)
    kept = _Kept(fingerprint=fingerprint, outside=loaded.outside)
    write_atomically(_file_of(program), kept.model_dump_json())


def _kept(program: Program) -> _Kept | None:
    with suppress(OSError, ValidationError):
        if _file_of(program).stat().st_mtime_ns >= program.path.stat().st_mtime_ns:
            return _Kept.model_validate_json(_file_of(program).read_bytes())
    return None


def _file_of(program: Program) -> Path:
    return program.path.with_name(f"{program.path.name}.fingerprint")
