"""Gives LLVM's LNT the same runs, in a database of its own on the same PostgreSQL."""

import json
import re
import subprocess
from pathlib import Path

import psycopg

from evaluation.load.generated_runs import MACHINE, Generator, commit


class Lnt:
    def __init__(self, program: Path, database_url: str, folder: Path) -> None:
        self._program, self._instance, self._report = program, folder / "lnt", folder / "run.json"
        with psycopg.connect(database_url, autocommit=True) as database:
            database.execute("CREATE DATABASE lnt")
        server = database_url.rpartition("/")[0]
        self._call("create", self._instance, "--db-dir", server, "--default-db", "lnt")

    def seconds_to_store(self, generator: Generator, number: int) -> float:
        """By its own clock: without its start, its commit, or its search for changes."""
        tests = [
            {"name": f"test-{index}", "execution_time": samples}
            for index, samples in enumerate(generator.samples(number))
        ]
        date = commit(number)["committed_at"]
        run = {"start_time": date, "end_time": date, "llvm_project_revision": str(number)}
        report = {"format_version": "2", "machine": {"name": MACHINE}, "run": run, "tests": tests}
        self._report.write_text(json.dumps(report))
        options = ["--testsuite=nts", "--no-report", "--no-email", "--show-raw-result"]
        printed = self._call("import", self._instance, self._report, *options)
        loading, storing = re.findall(r"'(?:load|import)_time': ([\d.e-]+)", printed)
        return float(loading) + float(storing)

    def _call(self, *arguments: str | Path) -> str:
        return subprocess.check_output([self._program, *arguments], text=True)
