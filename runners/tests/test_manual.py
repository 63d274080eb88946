"""The manual's commands, examples and links."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest

from pgaswatch.cli.main import cli
from pgaswatch.system.locations import shipped_root
from testbed.sample_history import generate
from testbed.service import PGASWATCH

ROOT = shipped_root()
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "frontend/README.md"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def run(service, folder, *command):
    path = {"PATH": f"{PGASWATCH.parent}:{os.environ['PATH']}"}
    environment = os.environ | service.environment | path
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def test_every_command_that_the_manual_shows_parses():
    text = "\n".join(block for page in PAGES for block in blocks(page, "(?:sh|yaml)"))
    lines = re.findall(r"(?m)^[ -]*(?:run: )?pgaswatch ([a-z][^|>&\n]*)", text.replace("\\\n", ""))

    assert len(lines) > 15
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        command = cli.commands[name]
        _, left_over, _ = command.make_parser(click.Context(command)).parse_args(arguments)
        assert left_over == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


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
    [program] = blocks(ROOT / "docs/python.md", "python")
    printed = run(service, tmp_path, sys.executable, "-c", program)

    assert (tmp_path / "put.parquet").read_bytes().startswith(b"PAR1")
    assert "1.4" in printed


@pytest.mark.alone
def test_the_tutorial_ends_in_an_alert_that_names_the_commit(service, tmp_path, monkeypatch):
    page = ROOT / "docs/tutorial.md"
    *_, init, doctor, measure = blocks(page, "sh")
    generate(tmp_path / "src/myruntime")
    (tmp_path / ".gitconfig").write_text("[user]\nname = test\nemail = test@pgaswatch.invalid\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)

    run(service, tmp_path, "bash", "-ec", init)
    config, put = tmp_path / "pgaswatch.toml", tmp_path / "myruntime/src/put.cpp"
    text = re.sub(r"(?s)\[suite\].*?\n\n", blocks(page, "toml")[0], config.read_text())
    config.write_text(text.replace('project = "myruntime"', 'project = "tutorial"'))
    run(service, tmp_path, "bash", "-ec", doctor)
    put.write_text(
        put.read_text().replace("  pshmem_putmem", f"{blocks(page, 'c')[0]}pshmem_putmem")
    )
    run(service, tmp_path, "bash", "-ec", measure)

    service.wait_until_analysed()
    [alert] = service.get("/projects/tutorial/alerts")["items"]
    assert (alert["kind"], alert["bad_subject"]) == ("regression", "Delay every put")
