"""Runs the suite on the runtimes that are installed on this machine."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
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
from pgaswatch.batch.suite.findings import Findings, examine, has_claims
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


class Bench:
    def __init__(self, folder: Path, size: Size, timeout: float | None, report: Report) -> None:
        self._folder, self._size, self._report = folder, size, report
        self._timeout = timeout or _LAUNCH_SECONDS[size]
        self._measured: list[tuple[Program, list[Result]]] = []

    def run(
        self, selection: Selection, rank_counts: Sequence[int], counts: bool
    ) -> Iterator[Result]:
        for runtime, chosen in selection.items():
            for program in self._build(runtime, list(chosen), counts):
                variants = [name for name in program.variants if name in chosen[program.family]]
                started, results = program.given(COUNT_ARGUMENT) if counts else program, []
                for ranks in rank_counts if variants else ():
                    self._report(f"running {program.path.name} on {ranks} rank{'s' * (ranks > 1)}")
                    again = partial(self._launch, started, ranks=ranks)
                    fresh = list(
                        without_valgrinds_failures(repeat_disturbed(again(variants), again))
                    )
                    results += fresh
                    yield from fresh
                self._measured.append((program, results))

    def findings(self) -> Findings:
        """Launches what `run` measured again, as often as its suspicions need."""
        findings = Findings()
        for program, results in self._measured:
            if results and has_claims(program):
                self._report(f"looking for faults in {program.path.name}")
                examine(program, results, self._launch_in_new_layout, findings)
        return findings

    def _build(self, runtime: str, families: list[str], counts: bool) -> list[Program]:
        self._report(f"building {', '.join(families)} for {runtime}")
        flags = os.environ.get("CXXFLAGS")
        build = build_suite(
            runtime,
            families,
            prefix=None,
            build_dir=self._folder / "build",
            output_dir=self._folder / "programs",
            env={"CXXFLAGS": without_avx512(flags)} if counts and flags else {},
            timeout=_BUILD_SECONDS,
        )
        return build.programs

    def _launch_in_new_layout(
        self, program: Program, variants: list[str], ranks: int
    ) -> list[Result]:
        """Or one unlucky alignment would repeat in every launch, and pass for a fault."""
        seed, path = random.randrange(2**31), self._folder / "layout" / program.path.name
        if program.link:
            if not (linked := program.link.write(path, seed, {})).succeeded:
                raise PgaswatchError(linked.describe(f"linking {path.name} in another layout"))
            program = program.model_copy(update={"path": path})
        return self._launch(program.given("--layout", str(seed)), variants, ranks)

    def _launch(self, program: Program, variants: list[str], ranks: int) -> list[Result]:
        return launch(
            program,
            ranks=ranks,
            size=self._size,
            variants=variants,
            env={},
            timeout=self._timeout,
            log_dir=self._folder / "logs",
        )


@contextmanager
def open_bench(size: Size, timeout: float | None, report: Report) -> Iterator[Bench]:
    learn_secrets({})
    require_recent_compiler()
    require_program("cmake")
    with _own_folder(report) as folder:
        rmtree(folder / "logs", ignore_errors=True)
        yield Bench(folder, size, timeout, report)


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
