"""The manual's commands, examples and links."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest

from demo.service import PGASWATCH
from pgaswatch.cli.main import cli
from pgaswatch.locations import shipped_root

ROOT = shipped_root()
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "frontend/README.md"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def run(service, folder, *command):
    path = {"PATH": f"{PGASWATCH.parent}:{os.environ['PATH']}"}
    environment = os.environ | service.environment | path
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def test_every_command_that_the_manual_shows_parses():
    text = "\n".join(it for page in PAGES for it in blocks(page, "(?:sh|yaml)"))
    lines = re.findall(r"(?m)^[ -]*(?:run: )?pgaswatch ([a-z][^|>&\n]*)", text.replace("\\\n", ""))

    assert len(lines) > 15
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        command = cli.commands[name]
        _, left_over, _ = command.make_parser(click.Context(command)).parse_args(arguments)
        assert left_over == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in titles]


def test_the_api_pages_example_runs(service, tmp_path):
    page = ROOT / "docs/api.md"
    (tmp_path / "run.json").write_text(blocks(page, "json")[0])

    run(service, tmp_path, "bash", "-ec", blocks(page, "sh")[0])

    assert service.get("/projects/myruntime/series")["items"][0]["benchmark"] == "pingpong"


def test_the_importing_pages_examples_run(service, tmp_path):
    page = ROOT / "docs/importing.md"
    shutil.copy(ROOT / "runners/tests/importing/files/osu.txt", tmp_path / "slurm-4711.out")
    (tmp_path / "history.csv").write_text(blocks(page, "csv")[0])

    run(service, tmp_path, "bash", "-ec", "".join(blocks(page, "sh")))
    printed = run(service, tmp_path, sys.executable, "-c", blocks(page, "python")[0])

    assert (tmp_path / "put.parquet").read_bytes().startswith(b"PAR1")
    assert "1.4" in printed
