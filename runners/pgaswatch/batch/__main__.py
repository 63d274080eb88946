"""What a batch script runs on the first node of its allocation."""

from pathlib import Path

import click

from pgaswatch.batch.execution import execute
from pgaswatch.batch.folder import BatchFolder
from pgaswatch.system.exit_status import run_command


@click.command()
@click.argument("path", type=Path)
@click.argument("submission")
def main(path: Path, submission: str) -> None:
    execute(BatchFolder(path), submission)


if __name__ == "__main__":
    run_command(main)
