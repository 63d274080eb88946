"""Plants mistakes in the sample runtime, to see whether profiles and counts find them."""

import math
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.measuring.gate.measuring import open_ends
from pgaswatch.system.exit_status import run_command
from pgaswatch.system.git import git
from testbed.sample_history import RUNNER_CONFIG, commit_files, generate
from testbed.sample_mistakes import MISTAKES, Mistake, extra_instructions

_PLANTED_SHARE = 0.02


class _Sample:
    def __init__(self, folder: Path) -> None:
        self._runtime = generate(folder / "sampleshmem")
        self.config: RunnerConfig = load_config(Path(shutil.copy(RUNNER_CONFIG, folder)))
        self.good = f"{self._runtime.mistake}~"

    def plant(self, mistake: Mistake) -> str:
        repository = self._runtime.folder
        git(repository, "switch", "--quiet", "--detach", self.good)
        return commit_files(repository, "Rework puts", {"src/put.cpp": mistake.source()})

    def count(self, head: str) -> tuple[JobResult, float]:
        """Also returns the seconds that its launches took."""
        choices = Choices(families=["rma"], counts=True)
        with open_ends(self.config, self.good, head, choices, exact=True, resumes=False) as ends:
            ends.rerun.build([ends.base, ends.head])
            started = time.monotonic()
            return ends.compare(reproducer=False).result, time.monotonic() - started


@contextmanager
def _sample() -> Iterator[_Sample]:
    with tempfile.TemporaryDirectory() as folder:
        yield _Sample(Path(folder))


@click.group()
def evaluate() -> None:
    pass


@evaluate.command()
def profiles() -> None:
    """Whether the guilty function comes first, for each kind of mistake."""
    with _sample() as sample:
        for kind, mistake in MISTAKES.items():
            head, choices = sample.plant(mistake), Choices(families=["rma"], ranks=[1])
            with open_ends(
                sample.config, sample.good, head, choices, exact=True, resumes=False
            ) as ends:
                result = ends.explain().result
            profile = result.explanation and result.explanation.profile
            is_first = bool(profile and profile.functions[0].function == mistake.function)
            click.echo(f"{kind}: {'first' if is_first else 'missed'}. {result.summary}")


@evaluate.command()
@click.option("--planted", default=10, show_default=True)
@click.option("--unchanged", default=50, show_default=True)
def counts(planted: int, unchanged: int) -> None:
    """How often the gate on counts fails, while another process keeps a core busy."""
    with _sample() as sample, subprocess.Popen([sys.executable, "-c", "while 1: pass"]) as busy:
        try:
            put = min(
                comparison.base or math.inf
                for comparison in sample.count(sample.good)[0].comparisons
                if comparison.series.metric == "put_instructions"
                and comparison.series.params["from"] == "memory"
            )
            extra = round(_PLANTED_SHARE * put)
            head = sample.plant(extra_instructions(extra))
            cases = {
                f"{extra} more than {put:.0f}": (head, planted),
                "itself": (sample.good, unchanged),
            }
            for name, (revision, trials) in cases.items():
                results = [sample.count(revision) for _ in range(trials)]
                failed = sum(result.verdict in ("regression", "broke") for result, _ in results)
                longest = max(seconds for _, seconds in results)
                click.echo(
                    f"{name}: {failed} of {trials} fail; at most {longest:.0f} s of launches"
                )
        finally:
            busy.kill()


if __name__ == "__main__":
    run_command(evaluate)
