"""Gives LLVM's LNT the same runs, in a database of its own on the same PostgreSQL."""

import json
import re
import subprocess
import time
from pathlib import Path

import click
import psycopg

from evaluation.load.generated_runs import MACHINE, Generator, commit


class Lnt:
    def __init__(self, program: Path, database_url: str, folder: Path) -> None:
        self._program, self._instance, self._folder = program, folder / "lnt", folder
        with psycopg.connect(database_url, autocommit=True) as database:
            database.execute("CREATE DATABASE lnt")
        server = database_url.rpartition("/")[0]
        self._call("create", self._instance, "--db-dir", server, "--default-db", "lnt")

    def seconds_to_store(self, generator: Generator, number: int) -> float:
        """By its own clock: without its start, its commit, or its search for changes."""
        printed = self._import([self._report(number, generator.samples(number))])
        loading, storing = re.findall(r"'(?:load|import)_time': ([\d.e-]+)", printed)
        return float(loading) + float(storing)

    def seconds_to_import(self, count: int, value: float) -> float:
        """Of one whole command, for so many runs of one result."""
        reports = [self._report(number, [[value]]) for number in range(count)]
        started = time.perf_counter()
        if (stored := self._import(reports).count("'success': True")) != count:
            raise click.ClickException(f"LNT stored {stored} of {count} runs")
        return time.perf_counter() - started

    def _report(self, number: int, series: list[list[float]]) -> Path:
        tests = [
            {"name": f"test-{index}", "execution_time": samples}
            for index, samples in enumerate(series)
        ]
        date = commit(number)["committed_at"]
        run = {"start_time": date, "end_time": date, "llvm_project_revision": str(number)}
        report = {"format_version": "2", "machine": {"name": MACHINE}, "run": run, "tests": tests}
        (file := self._folder / f"run-{number}.json").write_text(json.dumps(report))
        return file

    def _import(self, reports: list[Path]) -> str:
        options = ["--testsuite=nts", "--no-report", "--no-email", "--show-raw-result"]
        return self._call("import", self._instance, *reports, *options)

    def _call(self, *arguments: str | Path) -> str:
        return subprocess.check_output([self._program, *arguments], text=True)
