"""Times `pgaswatch import` of large generated files, and measures its peak memory.

python -m evaluation.large_imports [CASE]...
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import PGASWATCH, Service, running_service

_ROWS, _LOG_BYTES = 1_000_000, 200_000_000


def _table(series: int, commits: int) -> Iterator[str]:
    noise = random.Random(0)
    yield "benchmark,value,unit,commit,date,ranks,params.bytes\n"
    for commit in range(commits):
        day = date(1990, 1, 1) + timedelta(days=commit)
        for row in range(_ROWS // commits):
            name, size = divmod(row % series, 20)
            yield f"b{name},{noise.gauss(10, 0.1):.4f},us,v{commit},{day},2,{2**size}\n"


def _log() -> Iterator[str]:
    """200 launches of an OSU test, among a runtime's debug output."""
    noise = random.Random(0)
    line = "[n042:4711] debug: posted a receive of 4096 bytes on queue pair 17\n"
    for _ in range(200):
        yield "# OSU MPI Latency Test v7.4\n# Size          Latency (us)\n"
        yield from (f"{2**size:<10}{noise.gauss(10, 0.1):18.2f}\n" for size in range(23))
        yield line * (_LOG_BYTES // 200 // len(line))


CASES: dict[str, tuple[Callable[[], Iterator[str]], list[str]]] = {
    "csv": (lambda: _table(series=1_000, commits=1_000), []),
    "csv-of-samples": (lambda: _table(series=100, commits=100), []),
    "csv-of-commits": (lambda: _table(series=100, commits=10_000), []),
    "log": (_log, ["--commit", "v1", "--date", "2026-05-04"]),
}


def _cpu_seconds(service: Service) -> float:
    """Of the API and its ingest process. PostgreSQL and the analysis are not counted."""
    parts = psutil.Process(service.process.pid).children()
    api = next(part for part in parts if "api" in part.cmdline())
    return sum(sum(part.cpu_times()[:2]) for part in (api, *api.children()))


def _measure(service: Service, title: str, arguments: list[str]) -> None:
    start, api_before = time.monotonic(), _cpu_seconds(service)
    environment = {**os.environ, **service.environment}
    process = subprocess.Popen([str(PGASWATCH), "import", *arguments], env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{title}: the import failed")
    print(
        f"{title}: {time.monotonic() - start:.0f} s, {usage.ru_maxrss / 1000:.0f} MB; CPU time "
        f"{usage.ru_utime + usage.ru_stime:.0f} s, and {_cpu_seconds(service) - api_before:.0f} s "
        "in the API",
        flush=True,
    )


def main() -> None:
    for name in sys.argv[1:] or CASES:
        lines, options = CASES[name]
        with TemporaryDirectory() as folder:
            # PostgreSQL runs as another user when this is root.
            Path(folder).chmod(0o755)
            file = Path(folder, name)
            with file.open("w") as output:
                output.writelines(lines())
            with running_service(Path(folder, "data"), free_port()) as service:
                for title in (name, f"{name}, again"):
                    _measure(service, title, [str(file), "--project", "large", *options])


if __name__ == "__main__":
    main()
