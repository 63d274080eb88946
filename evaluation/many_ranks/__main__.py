"""Needs SimGrid (Debian: libsimgrid-dev). Exits with 3 if any variant gives a wrong answer."""

import subprocess
from pathlib import Path

import click

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.output import parse_output
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.exit_status import run_command
from pgaswatch.system.programs import require_compiler, require_program

_WRAPPED = (
    "_ZN9pgaswatch11DenialMeterC1Eid",
    "_ZNK9pgaswatch11DenialMeter5shareEv",
    "_ZN9pgaswatch5world8sum_eachEPmm",
    "_ZN9pgaswatch5world4stopEv",
)
_PLATFORM = """<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="all" routing="None">{hosts}</zone>
</platform>
"""
# The simulated time is of no interest, so the cheapest model of the network will do.
_SIMULATION = (
    "--cfg=smpi/simulate-computation:no",
    "--cfg=smpi/coll-selector:mpich",
    "--cfg=network/model:Constant",
    "--cfg=network/latency-factor:1",
    "--log=root.thres:error",
)


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--folder", type=Path, default="build/many-ranks")
@click.option("--family", "families", multiple=True)
@click.option("--ranks", "rank_counts", type=int, multiple=True, default=[16, 64, 256])
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def main(
    folder: Path, families: tuple[str, ...], rank_counts: list[int], arguments: tuple[str, ...]
) -> None:
    """ARGUMENTS go to each program."""
    chosen = families or catalogue.families()
    programs = [name for family in chosen for name in catalogue.programs(family, "mpi")]
    _build(folder.resolve(), programs)
    verified = [
        _launch(folder.resolve(), program, ranks, arguments)
        for program in programs
        for ranks in rank_counts
    ]
    if not all(verified):
        raise PgaswatchError("not every launch verified")


def _build(folder: Path, programs: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    suite, counter, cmake = catalogue.suite_folder(), folder / "counter.o", require_program("cmake")
    options = ["-std=c++17", "-O2", "-fPIC", f"-I{suite}", "-c", "-o", str(counter)]
    source = Path(__file__).with_name("counter.cpp")
    subprocess.run([require_compiler(), *options, source], check=True)
    wraps = ",".join(f"--wrap={name}" for name in _WRAPPED)
    settings = {
        "PGASWATCH_RUNTIMES": "mpi",
        "PGASWATCH_mpi_WRAPPER": require_program("smpicxx"),
        "CMAKE_CXX_FLAGS": "-fPIC -fsanitize-coverage=trace-pc -DSMPI_NO_OVERRIDE_MALLOC",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        # An SMPI program is a shared library, for which nothing pulls `main` from an archive.
        "CMAKE_EXE_LINKER_FLAGS": f"{counter} -Wl,{wraps},--undefined=main",
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    for step in (
        [f"-S{suite}", f"-B{folder}", *defines],
        ["--build", str(folder), "-t", *programs],
    ):
        subprocess.run([cmake, *step], check=True, stdout=subprocess.DEVNULL)


def _launch(folder: Path, program: str, ranks: int, arguments: tuple[str, ...]) -> bool:
    hosts = "".join(f'<host id="n{number}" speed="1Gf"/>' for number in range(ranks))
    (folder / "platform.xml").write_text(_PLATFORM.format(hosts=hosts))
    launcher = [str(require_program("smpirun")), "-np", str(ranks), "-platform", "platform.xml"]
    done = subprocess.run(
        [*launcher, *_SIMULATION, folder / "bin" / program, "--samples", "1", *arguments],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    output = parse_output(done.stdout)
    counts = next((line.split() for line in output.other_lines if line.startswith("untimed")), None)
    # In SimGrid 3.32 a store through a shared window's pointer does not arrive, even on 2 ranks.
    judged = [result for result in output.results if result.params.get("through") != "pointer"]
    statuses = [result.status for result in judged]
    if done.returncode or not counts or "ok" not in statuses or "wrong" in statuses:
        click.echo(f"{program} on {ranks} ranks failed: {statuses}\n{done.stderr[-2_000:]}")
        return False
    click.echo(
        f"{program:16} {ranks:5} ranks {statuses.count('ok'):3} of {len(statuses):2} verified "
        f"{int(counts[1]):14,} blocks {int(counts[2]):12,} words reduced"
    )
    return True


if __name__ == "__main__":
    run_command(main)
