"""`pgaswatch import` and `export`, and the Python client, against a real server."""

import csv
import gzip
import io
import json
import os
import random
import subprocess
from datetime import datetime, timezone
from pathlib import Path
from uuid import uuid4
from xml.etree import ElementTree

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import BAD, Project, commit, level, noisy, result, sha, upload_step
from backend.tests.test_releases import releases
from backend.tests.test_upgrades import assert_stored_project_is_whole
from pgaswatch import queries
from pgaswatch.documents import StoredResult
from pgaswatch.system.text.spreadsheets import guard, unguard
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import commit_files, git
from testbed.service import PGASWATCH, running_service

FILES = Path(__file__).parent / "files"


@pytest.fixture
def project(service, api):
    return Project(service, api)


def pgaswatch(service, *arguments, status=0):
    environment = {**os.environ, **service.environment}
    done = subprocess.run([PGASWATCH, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def call(project, command, *arguments, status=0):
    return pgaswatch(project.service, command, "--project", project.name, *arguments, status=status)


def reader(project):
    return queries.Project(project.name, project.service.url, project.service.token)


def test_a_dry_run_needs_nothing_but_the_file():
    done = subprocess.run(
        [PGASWATCH, "import", "-", "--dry-run"],
        input=gzip.compress((FILES / "npb.txt").read_bytes()),
        env={"PYTHONPATH": os.environ.get("PYTHONPATH", "")},
        capture_output=True,
        check=True,
    )

    assert [json.loads(line)["samples"] for line in done.stdout.splitlines()] == [
        [2.5],
        [2854.6],
        [],
    ]


def test_a_spreadsheet_gives_a_first_alert_and_is_stored_once(project, tmp_path):
    rows = [f"put;{noisy(level(n), n):.5f};us;v1.{n}".replace(".", ",", 1) for n in range(16)]
    (tmp_path / "old.csv").write_text("\n".join(["benchmark;value;unit;commit", *rows[:12]]))
    (tmp_path / "grown.csv").write_text("\n".join(["benchmark;value;unit;commit", *rows]))

    said = [
        call(project, "import", tmp_path / name).stderr for name in ("old.csv", *["grown.csv"] * 2)
    ]

    assert ["12 of its 12" in said[0], "4 of its 16" in said[1], "0 of its 16" in said[2]] == [
        True
    ] * 3
    assert [point["launches"] for point in project.history()] == [1] * 16
    [alert] = project.alerts()
    assert (alert["bad_subject"], alert["kind"]) == (f"v1.{BAD}", "regression")


def test_a_fault_in_one_file_stores_none(project):
    failed = call(project, "import", FILES / "table.csv", FILES / "osu.txt", status=2)

    assert "osu.txt, line 5: nothing says which commit" in failed.stderr
    assert project.series() == []


def test_a_short_hash_finds_its_commit_and_repeats_are_launches(project, tmp_path):
    project.push([commit(0), commit(1)])
    (tmp_path / "log").write_text((FILES / "hpgmg.txt").read_text() * 2)

    call(project, "import", tmp_path / "log", "--commit", sha(0)[:8], "--machine", "alpha")

    series = project.series(machine="alpha", metric="time")[0]
    [point] = project.items(f"/series/{series['id']}/history")
    assert (point["commit"], point["launches"]) == (sha(0), 2)


def test_a_repository_turns_dates_into_commits(project, tmp_path):
    git(tmp_path, "init", "--quiet")
    only = commit_files(tmp_path, "First", {"file": ""})
    arguments = ["import", FILES / "bencher.json", "--repository", tmp_path, "--date"]

    assert "no commit as old as 1999" in call(project, *arguments, "1999-01-01", status=2).stderr
    assert "in the future" in call(project, *arguments, "2999-01-01", status=2).stderr
    call(project, *arguments, datetime.now(timezone.utc).isoformat())

    assert {result.commit for result in reader(project).results()} == {only}


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_a_query_comes_back_from_its_export(project, service, api, tmp_path, ending):
    odd = result(benchmark="=cmd|' /C calc'!A0", variant='a,"b"\nc', params={"box": 64, "é": "x"})
    failed = result(status="failed", message="-1 ranks", samples=[])
    project.upload(0, [odd | {"samples": [1.5, 1e-9], "phases": {"sync": [1, 2]}}, failed])
    project.upload(0, [odd])
    file, other = tmp_path / f"results.{ending}", Project(service, api)

    call(project, "export", "--output", file)
    call(other, "import", file)

    original, copy = (
        [result.model_dump(exclude={"run"}) for result in reader(each).results()]
        for each in (project, other)
    )
    assert len(original) == 3
    assert copy == original


@pytest.mark.parametrize("ending", ["csv", "jsonl", "gz"])
def test_a_release_and_a_disturbed_launch_come_back(project, service, api, tmp_path, ending):
    [release] = releases(["4.1.2"])
    facts = {"runtime": {"device": "ch4"}, "dependencies": {"ucx": "1.15"}, "batch": str(uuid4())}
    project.upload(release, [result(disturbed=True, denied=0.25)], **facts)
    file, other = tmp_path / f"results.{ending}", Project(service, api)

    call(project, "export", "--output", file)
    assert "left out" not in call(other, "import", file).stderr

    [copy] = reader(other).results()
    assert (copy.commit, copy.commit_name) == (release["hash"], "4.1.2")
    assert (copy.disturbed, copy.denied) == (True, 0.25)
    if ending == "gz":
        assert api.get(f"/runs/{copy.run}").json().items() >= facts.items()


def test_an_import_finds_a_commit_by_its_tag(project, tmp_path):
    project.upload(0, [result()])
    graph = {"branch": "main", "head": sha(0), "commits": [], "releases": {"v1.0": sha(0)}}
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()
    (tmp_path / "tagged.csv").write_text("benchmark,value,unit,commit\nput,1.5,s,v1.0\n")

    call(project, "import", tmp_path / "tagged.csv")

    assert {stored.commit for stored in reader(project).results()} == {sha(0)}


def test_an_export_keeps_the_commits_that_were_not_launched(project, service, api, tmp_path):
    for number, results in enumerate(([result()], [])):
        project.upload(number, results, code={"minigmg": "same"})
    other = Project(service, api)

    call(project, "export", "--output", tmp_path / "project.gz")
    call(other, "import", tmp_path / "project.gz")

    [same] = other.items(f"/series/{other.series()[0]['id']}/same-code")
    assert same["commit"] == sha(1)


def test_exports_filter_and_run_no_formula(project, tmp_path):
    project.measure(range(3), lambda at: [result(at + 1, benchmark="@SUM(A1)"), result(ranks=2)])

    rows = list(csv.DictReader(io.StringIO(call(project, "export", "--ranks", "1").stdout)))
    call(project, "export", "--commit", sha(1), "-o", tmp_path / "one.parquet")

    assert [(row["benchmark"], row["value"]) for row in rows] == [
        ("'@SUM(A1)", f"{n}.0") for n in (1, 2, 3)
    ]
    frame = pandas.read_parquet(tmp_path / "one.parquet")
    assert (list(frame.benchmark), list(frame.value)) == (["@SUM(A1)", "minigmg"], [2, 1])


@given(st.text("'=+-@ \t\r\na", max_size=5))
def test_a_guarded_cell_is_inert_and_comes_back(text):
    assert not guard(text).lstrip(" ").startswith(("=", "+", "-", "@"))
    assert unguard(guard(text)) == text


def test_a_frame_is_in_the_order_of_history(project):
    project.measure([2, 0, 1], lambda at: [result(at + 1, params={"box": 64}), result(ranks=2)])
    project.upload(commit(9, parents=[sha(0)]), [result(params={"box": 64})], branch="side")

    frame = reader(project).frame(params={"box": 64})

    assert (list(frame.value), set(frame["params.box"])) == ([1, 2, 3], {64})
    pages = reader(project).client.pages(f"{project.route}/results", limit=2)
    assert [len(page["items"]) for page in pages] == [2, 2, 2, 1]


def test_every_export_has_what_the_api_lists(project, tmp_path):
    chance = random.Random(1)
    extras = [
        {},
        {"status": "failed", "message": 'a "b"\r\n\x1e, c', "samples": []},
        {"status": "wrong", "message": "[],[]"},
        {"disturbed": True, "denied": 0.5, "check": {"sum": [1, None]}},
        {"control": True, "phases": {"sync": [1.0]}},
    ]

    def any_result(box):
        samples = [10 ** chance.uniform(-30, 30) for _ in range(chance.choice([1, 2, 7, 15_000]))]
        return result(params={"box": box}, samples=samples) | chance.choice(extras)

    for number in range(30):
        project.upload(number, [*map(any_result, chance.sample(range(20), chance.randint(1, 20)))])
    listed = [StoredResult(**item) for item in project.items(f"{project.route}/results")]
    for ending in ("csv", "parquet"):
        call(project, "export", "--output", tmp_path / f"results.{ending}")
    text = pandas.read_csv(
        tmp_path / "results.csv", converters={"value": lambda cell: float(cell or "nan")}
    )
    text["samples"] = [json.loads(cell) for cell in text.samples.fillna("[]")]

    assert len([*queries.result_tables(reader(project), {})]) > 1
    assert [*reader(project).results()] == listed
    for table in (text, pandas.read_parquet(tmp_path / "results.parquet"), reader(project).frame()):
        assert [*map(list, table.samples)] == [each.samples for each in listed]
        for name in ("commit", "status", "message", "value", "denied", "control", "disturbed"):
            column = [None if pandas.isna(cell) else cell for cell in table[name]]
            assert column == [getattr(each, name) for each in listed]


def test_a_query_that_finds_nothing_has_all_columns(project):
    project.upload(commit(9, parents=[sha(0)]), [result(ranks=2)], branch="side")
    project.upload(0, [result()])

    for ranks in (2, 3):
        frame = reader(project).frame(ranks=ranks)
        assert (len(frame), [*frame.columns]) == (0, [*StoredResult.model_fields])
    assert len(call(project, "export", "--ranks", "3").stdout.splitlines()) == 1


def test_the_badge_counts_what_is_open(project):
    def badge():
        picture = project.api.get(f"{project.route}/badge.svg").text
        return ElementTree.fromstring(picture).findtext("{*}title")

    assert badge() == "performance: no results"
    upload_step(project)
    [alert] = project.alerts()
    assert badge() == "performance: 1 open alert"
    project.patch(f"/alerts/{alert['id']}", state="expected")
    assert badge() == "performance: no open alerts"


def everything_of(service, name):
    """Less the ids, which each server gives out by itself."""
    service.wait_until_analysed()

    def items(route):
        return service.get(route)["items"]

    route = f"/projects/{name}"
    alerts = items(f"{route}/alerts")
    return {
        "project": service.get(route),
        **{
            listing: items(f"{route}/{listing}")
            for listing in ("results", "commits", "releases", "branches")
        },
        "claims": [claim["name"] for claim in items(f"{route}/claims")],
        "alerts": [alert | {"id": 0} for alert in alerts],
        "events": [
            [(e["at"], e["action"]) for e in items(f"/alerts/{alert['id']}/events")]
            for alert in alerts
        ],
        "jobs": [job | {"id": 0} for job in items(f"{route}/jobs")],
        "settings": [
            service.get(f"/series/{series['id']}/settings") for series in items(f"{route}/series")
        ],
    }


def test_a_project_moves_to_another_server_whole(project, api, tmp_path):
    graph = {"branch": "main", "head": sha(21), "commits": [commit(n) for n in range(22)]}
    api.post(f"{project.route}/commits", json=graph | {"releases": {"v1": sha(3)}})
    names = ("ft", "gups", "halo")
    project.measure(
        range(20), lambda n: [result(noisy(level(n), n, name), benchmark=name) for name in names]
    )
    project.upload(commit(30, parents=[sha(5)]), [result()], branch="side")
    [alert], series = project.alerts(), project.series()
    api.post(f"/alerts/{alert['id']}/split", json={"series": [series[0]["id"]]}).raise_for_status()
    project.patch(f"/alerts/{alert['id']}", state="acknowledged", note="mine")
    project.patch(f"/series/{series[1]['id']}/settings", smallest_change=0.05)
    project.patch(project.route, commit_url="https://forge.example/{hash}")
    job = {"kind": "run", "project": project.name, "machine": "cluster-a", "head": "main"}
    api.post(f"/jobs/{api.post('/jobs', json=job).json()['id']}/cancel").raise_for_status()
    original, file = everything_of(project.service, project.name), tmp_path / "project.gz"

    call(project, "export", "-o", file)
    assert file.stat().st_mode & 0o077 == 0
    (tmp_path / "cut.gz").write_bytes(file.read_bytes()[:-200])
    with running_service(tmp_path / "other", free_port()) as other:
        assert "cut off" in pgaswatch(other, "import", tmp_path / "cut.gz", status=2).stderr
        assert other.get("/projects")["items"] == []
        # A copy under another name uses up the ids that the original had.
        pgaswatch(other, "import", file, "--project", "copy")
        for _ in range(2):
            pgaswatch(other, "import", file)
            assert everything_of(other, project.name) == original
    assert [alert["series_count"] for alert in original["alerts"]] == [1, 2]


def test_an_export_with_corrections_opens_whole(service):
    export = FILES.with_name("stored") / "1-with-corrections.jsonl"

    pgaswatch(service, "import", export, "--project", name := uuid4().hex)

    service.wait_until_analysed()
    assert_stored_project_is_whole(service.get, name)


def test_the_earliest_export_opens_whole(project, tmp_path):
    export = FILES.with_name("stored") / "1.jsonl"
    (tmp_path / "project.gz").write_bytes(gzip.compress(export.read_bytes()))

    call(project, "import", tmp_path / "project.gz")

    [alert], [series] = project.alerts(), project.series()
    assert (alert["bad_commit"], alert["state"]) == (sha(BAD), "acknowledged")
    settings = project.api.get(f"/series/{series['id']}/settings").json()
    assert (alert["note"], settings["smallest_change"]) == ("Kept note", 0.05)
    assert [point["value"] for point in project.history()] == [
        noisy(level(n), n) for n in range(16)
    ]
    assert [job["state"] for job in project.items(f"{project.route}/jobs")] == ["cancelled"]


def test_records_never_replace_a_projects_own_triage(project, service, api):
    other = Project(service, api)
    for each in (project, other):
        upload_step(each)
    other.patch(f"/alerts/{other.alerts()[0]['id']}", note="ours")

    refusal = api.put(f"{other.route}/records", json=api.get(f"{project.route}/records").json())

    assert (refusal.status_code, other.alerts()[0]["note"]) == (409, "ours")


def test_records_larger_than_any_other_body_are_restored(project, tmp_path):
    header, *runs, last = (FILES.with_name("stored") / "1.jsonl").read_text().splitlines()
    records = json.loads(last)["records"]
    [job] = records["jobs"]
    records["jobs"] = [job | {"id": number, "log": "x" * 2**20} for number in range(1, 67)]
    (tmp_path / "export").write_text("\n".join([header, *runs, json.dumps({"records": records})]))

    call(project, "import", tmp_path / "export")

    assert len(project.items(f"{project.route}/jobs")) == 66
    assert project.alerts()[0]["note"] == "Kept note"


def test_refused_records_leave_no_partial_project(project, api, tmp_path):
    export = FILES.with_name("stored") / "1.jsonl"
    (tmp_path / "bad").write_text(export.read_text().replace('"acknowledged"', '"unheard-of"'))
    job = {"kind": "run", "project": project.name, "machine": "cluster-a", "head": "main"}
    api.post("/jobs", json=job).raise_for_status()

    pgaswatch(project.service, "import", tmp_path / "bad", "--project", "never", status=2)
    assert "has jobs of its own" in call(project, "import", export, status=2).stderr

    assert api.get("/projects/never").status_code == 404
    assert (
        project.items(f"{project.route}/runs") == project.items(f"{project.route}/branches") == []
    )


def test_the_copy_of_a_public_project_is_private(service, api):
    name = uuid4().hex

    pgaswatch(service, "import", FILES.with_name("stored") / "1.jsonl", "--project", name)

    assert api.get(f"/projects/{name}").json()["private"]
