"""The commands that correct a history, and corrections in an export."""

import os
import re
import shlex
import subprocess

import pytest
from click.testing import CliRunner

from backend.tests.generated import BAD, Project, level, noisy, result, sha
from pgaswatch.cli.main import cli
from pgaswatch.errors import InputError
from testbed.service import PGASWATCH


@pytest.fixture
def project(service, api):
    return Project(service, api)


def call(project, *arguments, typed=None):
    """In this process, which is much quicker than starting the command."""
    environment = project.service.environment | {"PGASWATCH_PROJECT": project.name}
    words = [str(argument) for argument in arguments]
    return CliRunner().invoke(cli, words, typed, environment, catch_exceptions=False)


def import_rows(project, folder, header, rows):
    (folder / "rows.csv").write_text("\n".join([header, *rows]))
    return call(project, "import", folder / "rows.csv", "--machine", "m")


def test_retract_a_period_by_its_dates_and_undo_it(project):
    project.measure(range(14), lambda number: [result(noisy(level(number, 3), number))])
    last = project.upload(14, [result(3)], started_at="2026-01-15T23:30:00Z")
    period = ["--machine", "cluster-a", "--from", "2026-01-11T01:00+01:00", "--to", "2026-01-15"]

    said = call(project, "retract", *period, "--reason", "turbo off").stdout

    assert (len(project.history()), project.alerts()) == (BAD, [])
    assert "Retract 5 runs on cluster-a" in said
    assert "undone by admin" in call(project, "undo", said.partition(":")[0]).stdout
    assert len(project.alerts()) == 1
    call(project, "retract", last["id"], "--reason", "again")
    assert len(project.history()) == 14
    for misuse in (period[:4], [last["id"], *period], [*period[:5], "20260115"]):
        assert call(project, "retract", *misuse, "--reason", "a").exit_code == 2


def test_the_offered_command_joins_a_renamed_benchmark(project, tmp_path):
    names = ["put"] * BAD + ["put nbi"] * 6
    rows = [f"{name},{noisy(level(n, 1.3), n)},us,v{n}" for n, name in enumerate(names)]
    import_rows(project, tmp_path, "benchmark,value,unit,commit", rows)

    offered = call(project, "corrections").stdout.splitlines()[-1]
    call(project, *shlex.split(offered)[1:])

    assert [alert["bad_name"] for alert in project.alerts()] == [f"v{BAD}"]
    assert "Join the benchmark put to put nbi (admin" in call(project, "corrections").stdout
    with pytest.raises(InputError, match="no series has the config 'typo'"):
        call(project, "join", "config", "typo", "default")


def test_the_command_in_a_refusal_corrects_the_direction(project, tmp_path):
    header = "benchmark,metric,value,unit,better,commit"
    import_rows(project, tmp_path, header, ["get,rate,1200,MB/s,lower,v1"])
    second = (project, tmp_path, header, ["get,rate,1.25,GB/s,higher,v2"])
    with pytest.raises(InputError) as refusal:
        import_rows(*second)

    call(project, *re.search("`pgaswatch (.*?)`", str(refusal.value))[1].split())
    import_rows(*second)

    assert [point["value"] for point in project.history()] == [1200, 1250]
    call(project, "direction", "lower", "--metric", "rate")
    assert project.series()[0]["better"] == "lower"


def test_corrections_come_back_from_an_export(project, service, api, tmp_path):
    project.measure(range(3), lambda number: [result(number + 1.0, unit="ms", metric="old")])
    project.upload(3, [result(0.004)])
    earlier, later = project.series()
    call(project, "join", "series", earlier["id"], later["id"], "--reason", "renamed")
    call(project, "direction", "higher", "--series", later["id"])
    project.upload(4, [result(0.005, better="higher")])
    call(project, "join", "machine", "cluster-a", "north")
    project.patch(f"/series/{project.series()[0]['id']}/settings", smallest_change=0.1)
    period = ["--machine", "north", "--from", "2026-01-01", "--to", "2026-01-02"]
    call(project, "retract", *period, "--reason", "cold")
    api.delete(f"/runs/{project.items(f'{project.route}/runs')[-1]['id']}/retraction")
    copy = Project(service, api)

    call(project, "export", "-o", tmp_path / "project.gz")
    for _ in range(2):
        call(copy, "import", tmp_path / "project.gz")

    def state_of(each):
        [series], corrections = each.series(), each.items(f"{each.route}/corrections")
        fields = ("actor", "reason", "created_at", "undone_by", "undone_at")
        return (
            [(point["commit"], point["value"]) for point in each.history()],
            (series["machine"], api.get(f"/series/{series['id']}/settings").json()),
            [[correction[field] for field in fields] for correction in corrections],
        )

    assert state_of(copy) == state_of(project)
    assert state_of(copy)[0] == [(sha(number), (number + 1) / 1000) for number in (0, 2, 3, 4)]
    for correction in copy.items(f"{copy.route}/corrections"):
        call(copy, "undo", correction["id"])
    assert [
        (series["machine"], series["metric"], series["better"]) for series in copy.series()
    ] == [
        ("cluster-a", "old", "lower"),
        ("cluster-a", "solve_time", "lower"),
    ]


def test_a_project_is_deleted_only_once_its_name_is_typed(project, api):
    command = [PGASWATCH, "delete-project", project.name]
    environment = os.environ | project.service.environment

    mistyped = subprocess.run(command, input=b"yes\n", env=environment, capture_output=True)

    assert (mistyped.returncode, api.get(project.route).status_code) == (2, 200)
    call(project, "delete-project", project.name, typed=f"{project.name}\n")
    assert api.get(project.route).status_code == 404
