"""Fills a running service with generated runs, and times it."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil
import psycopg

from evaluation.load.generated_runs import MACHINE, PROJECT, Generator, hash_of
from evaluation.load.lnt import Lnt
from pgaswatch_server.hosting.embedded.folder import DataFolder
from pgaswatch_server.hosting.embedded.postgres import running_database
from testbed.service import Service

_ROUTE = f"/projects/{PROJECT}"
_TIMED_UPLOADS = 10


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


class Load:
    def __init__(self, service: Service, series: int) -> None:
        self.service, self.generator, self.commits = service, Generator(series), 0
        headers = {"Authorization": f"Bearer {service.token}", "Content-Type": "application/json"}
        self.api = httpx.Client(
            base_url=f"{service.url}/api/v1", headers=headers, timeout=600, trust_env=False
        )
        self.database_url = running_database(DataFolder(service.data)) or ""
        self.database = psycopg.connect(self.database_url, autocommit=True)
        self.api.post("/projects", json={"name": PROJECT}).raise_for_status()
        while len(self.parts("worker")) < 2:
            time.sleep(0.1)

    def next_runs(self, count: int) -> list[bytes]:
        self.commits += count
        return [self.generator.run(commit) for commit in range(self.commits - count, self.commits)]

    def upload(self, run: bytes) -> None:
        self.api.post("/runs", content=run).raise_for_status()

    def fill(self, commits: int) -> None:
        with self.workers_paused(2), ThreadPoolExecutor(2) as pool:
            while self.commits < commits:
                list(pool.map(self.upload, self.next_runs(min(20, commits - self.commits))))
        self.database.execute("ANALYZE")

    def settle(self, *, follow_ups: bool = False, project: str = "%") -> None:
        """By the tables, since /health would also wait for a paused worker."""
        waiting = "SELECT project_id FROM analysis_requests UNION SELECT project_id FROM reviews"
        waiting += "" if follow_ups else " WHERE due_at IS NULL"
        query = f"SELECT FROM projects WHERE name LIKE %s AND id IN ({waiting}) LIMIT 1"
        while self.database.execute(query, [project]).fetchall():
            time.sleep(0.02)

    def reanalyse(self) -> None:
        self.api.patch(_ROUTE, json={"smallest_change": None}).raise_for_status()
        self.settle()

    def parts(self, name: str) -> list[psutil.Process]:
        children = psutil.Process(self.service.process.pid).children()
        return [part for part in children if name in part.cmdline()]

    @contextmanager
    def workers_paused(self, count: int) -> Iterator[None]:
        paused = self.parts("worker")[-count:]
        for worker in paused:
            worker.suspend()
        try:
            yield
        finally:
            for worker in paused:
                worker.resume()

    def upload_to_alerts(self) -> list[float]:
        def one(run: bytes) -> float:
            return seconds_for(lambda: self.upload(run)) + seconds_for(self.settle)

        return [one(run) for run in self.next_runs(_TIMED_UPLOADS)]

    def bare_copy(self) -> float:
        """Of one run's rows, already encoded, into the same table. It is rolled back."""
        newest = "(SELECT max(id) FROM runs)"
        columns = "value, excess, series_id, position, control, oversubscribed, status, samples"
        with self.database.transaction(force_rollback=True), self.database.cursor() as cursor:
            rest = "project_id, commit_id, machine, config, started_at, header"
            cursor.execute(
                f"INSERT INTO runs (uuid, {rest})"
                f" SELECT gen_random_uuid(), {rest} FROM runs LIMIT 1"
            )
            last = f"(SELECT max(id) FROM runs WHERE id < {newest})"
            query = f"SELECT {newest}, {columns} FROM results WHERE run_id = {last}"
            with cursor.copy(f"COPY ({query}) TO STDOUT (FORMAT BINARY)") as reading:
                rows = b"".join(reading)
            started = time.perf_counter()
            with cursor.copy(
                f"COPY results (run_id, {columns}) FROM STDIN (FORMAT BINARY)"
            ) as copy:
                copy.write(rows)
            return time.perf_counter() - started

    def beside(self, lnt: Lnt) -> str:
        """In turns. The first is left out, since LNT then creates its tests."""
        ours, theirs = [], []
        with self.workers_paused(2):
            for number, run in enumerate(self.next_runs(4)):
                ours.append(seconds_for(partial(self.upload, run)))
                theirs.append(lnt.seconds_to_store(self.generator, number))
        own, peer = median(ours[1:]), median(theirs[1:])
        return f"a run takes {own:.2f} s, and {peer:.2f} s in LNT: {peer / own:.0f} times its rate"

    def pages(self, until: Callable[[int], bool]) -> str:
        newest, series = self.commits - 50, len(self.generator.series)
        routes: dict[str, Callable[[int], str]] = {
            "history": lambda n: f"/series/{n * 37 % series + 1}/history",
            "100 of history": lambda n: f"/series/{n * 41 % series + 1}/history?limit=100",
            "scaling": lambda n: (
                f"{_ROUTE}/scaling?commit={hash_of(n % newest)}&benchmark=benchmark-0"
            ),
            "compare": lambda n: (
                f"{_ROUTE}/compare?base={hash_of(n % newest)}&head={hash_of(newest)}"
                f"&machine={MACHINE}&limit=100"
            ),
            "alerts": lambda n: f"{_ROUTE}/alerts",
        }
        times: dict[str, list[float]] = {name: [] for name in routes}
        while not until(turn := len(times["alerts"])):
            for name, route in routes.items():
                times[name].append(
                    self.api.get(route(turn)).raise_for_status().elapsed.total_seconds()
                )
        return ", ".join(f"{k} {1e3 * quantiles(v, n=20)[-1]:.0f}" for k, v in times.items())

    def report(self) -> Iterator[str]:
        self.settle()
        yield f"re-analysis, two workers: {seconds_for(self.reanalyse):.1f} s"
        with self.workers_paused(1):
            # The paused worker may take one wake-up message.
            self.api.patch(_ROUTE, json={}).raise_for_status()
            self.api.patch(_ROUTE, json={}).raise_for_status()
            yield f"re-analysis, one worker: {seconds_for(self.reanalyse):.1f} s"
        yield f"pages at rest, 95th percentile in ms: {self.pages(lambda turn: turn == 60)}"
        times = self.upload_to_alerts()
        yield f"upload to alerts: median {median(times):.2f} s, at most {max(times):.2f} s"

        runs = self.next_runs(_TIMED_UPLOADS)
        with self.workers_paused(2):
            upload = median(seconds_for(partial(self.upload, run)) for run in runs)
        self.settle()
        copy = median(self.bare_copy() for _ in range(5))
        rate = len(self.generator.series) / upload
        yield f"ingest: {rate:,.0f} results a second, {upload / copy:.1f} times a bare COPY's time"

        runs = self.next_runs(3 * _TIMED_UPLOADS)
        ingest = threading.Thread(target=lambda: list(map(self.upload, runs)))
        ingest.start()
        yield f"pages during ingest: {self.pages(lambda turn: turn > 1 and not ingest.is_alive())}"
        self.settle()

        sizes = "SELECT pg_database_size(current_database()) / (SELECT count(*) FROM results)"
        yield f"disk: {self.database.execute(sizes).fetchall()[0][0]} bytes a result"
        peaks = {name: max(map(peak_megabytes, self.parts(name))) for name in ("api", "worker")}
        yield f"peak memory in MB: {peaks}"
        yield f"alerts: {len(self.service.get(f'{_ROUTE}/alerts')['items'])}"


def peak_megabytes(process: psutil.Process) -> int:
    """With its children's."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    own = int(status.partition("VmHWM:")[2].split()[0]) * 1024 // 10**6
    return own + sum(map(peak_megabytes, process.children()))
