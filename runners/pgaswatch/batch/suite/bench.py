"""Runs the suite on the runtimes that are installed on this machine."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree

from filelock import FileLock, Timeout

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.build import Program, build_suite
from pgaswatch.batch.suite.counting import (
    COUNT_ARGUMENT,
    without_avx512,
    without_valgrinds_failures,
)
from pgaswatch.batch.suite.disturbance import repeat_disturbed
from pgaswatch.batch.suite.launch import launch
from pgaswatch.documents.counts import COUNTED_FAMILIES
from pgaswatch.documents.runs import Result
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.system.disk import make_private
from pgaswatch.system.locations import cache_folder
from pgaswatch.system.programs import require_program, require_recent_compiler, search_path
from pgaswatch.system.runtimes.registry import RUNTIMES, find_wrapper
from pgaswatch.system.text.secrets import learn_secrets

Selection = dict[str, dict[str, list[str]]]
"""Variants, by runtime and family."""
Report = Callable[[str], None]

_BUILD_SECONDS = 3600
_LAUNCH_SECONDS: dict[Size, int] = {"smoke": 300, "nightly": 3600, "paper": 6 * 3600}


def families_to_count(families: Sequence[str]) -> Sequence[str]:
    for family in families:
        catalogue.require_known("family", family, catalogue.families())
        if family not in COUNTED_FAMILIES:
            raise InputError(
                f"{family} has no single operation to count; {', '.join(COUNTED_FAMILIES)} have"
            )
    return families or COUNTED_FAMILIES


def choose(families: Sequence[str], runtimes: Sequence[str], variants: Sequence[str]) -> Selection:
    """An empty list means all of that kind. A runtime that is named must be installed."""
    offered = {
        (runtime, family): catalogue.variants(family, runtime)
        for runtime in runtimes or RUNTIMES
        for family in families or catalogue.families()
    }
    known = sorted({name for names in offered.values() for name in names})
    for variant in variants:
        catalogue.require_known("variant", variant, known)
    selection: Selection = {}
    for (runtime, family), names in offered.items():
        if chosen := [name for name in names if not variants or name in variants]:
            selection.setdefault(runtime, {})[family] = chosen
    if not selection:
        raise InputError("those families have no variant for those runtimes")

    installed = [runtime for runtime in RUNTIMES if find_wrapper(runtime, search_path())]
    missing = [runtime for runtime in selection if runtime not in installed]
    if missing and (runtimes or variants or len(missing) == len(selection)):
        wrappers = " or ".join(RUNTIMES[runtime].wrappers[0] for runtime in missing)
        raise PgaswatchError(f"found no {wrappers} on PATH; install a runtime or load its module")
    return {runtime: chosen for runtime, chosen in selection.items() if runtime in installed}


def run_bench(
    selection: Selection,
    rank_counts: Sequence[int],
    size: Size,
    timeout: float | None,
    report: Report,
    counts: bool = False,
) -> Iterator[Result]:
    learn_secrets({})
    require_recent_compiler()
    require_program("cmake")
    flags = os.environ.get("CXXFLAGS")
    with _own_folder(report) as folder:
        rmtree(folder / "logs", ignore_errors=True)
        for runtime, chosen in selection.items():
            report(f"building {', '.join(chosen)} for {runtime}")
            build = build_suite(
                runtime,
                list(chosen),
                prefix=None,
                build_dir=folder / "build",
                output_dir=folder / "programs",
                env={"CXXFLAGS": without_avx512(flags)} if counts and flags else {},
                timeout=_BUILD_SECONDS,
            )
            for program in build.programs:
                variants = [name for name in program.variants if name in chosen[program.family]]
                for ranks in rank_counts if variants else ():
                    report(f"running {program.path.name} on {ranks} rank{'s' * (ranks > 1)}")
                    seconds = timeout or _LAUNCH_SECONDS[size]
                    started = program.given(COUNT_ARGUMENT) if counts else program
                    results = _measure(started, variants, ranks, size, seconds, folder / "logs")
                    yield from without_valgrinds_failures(results)


def _measure(
    program: Program, variants: list[str], ranks: int, size: Size, timeout: float, logs: Path
) -> list[Result]:
    def launch_only(chosen: list[str]) -> list[Result]:
        return launch(
            program, ranks=ranks, size=size, variants=chosen, env={}, timeout=timeout, log_dir=logs
        )

    return repeat_disturbed(launch_only(variants), launch_only)


@contextmanager
def _own_folder(report: Report) -> Iterator[Path]:
    """Held while measuring too, since two benches at once would spoil each other's timings."""
    folder = cache_folder() / "bench"
    make_private(folder)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        report(f"waiting for another `pgaswatch bench` to finish in {folder}")
        lock.acquire()
    try:
        yield folder
    finally:
        lock.release()
