"""Grown and edited files, names and force-pushes, against a real server."""

import json
from datetime import datetime, timezone
from itertools import count
from uuid import UUID, uuid5

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import Project, commit, result, sha
from pgaswatch import queries
from pgaswatch.cli.main import cli
from pgaswatch.client.http import Client
from pgaswatch.client.transfer.unstored import Unstored
from pgaswatch.documents.runs import Result, label_hash
from pgaswatch.errors import InputError
from runners.tests.importing.test_readers import FILES, read, text_of
from runners.tests.importing.test_transfer import call
from testbed.sample_history import commit_files, git

HEADER = "benchmark,value,unit,commit,date"
PUT = ["put,1.25,us,v1,2026-02-01", "put,1.5,us,v2,2026-03-01"]
GET = ["get,2.25,us,v1,2026-02-01", "get,2.5,us,v2,2026-03-01"]


@pytest.fixture
def project(service, api):
    return Project(service, api)


@pytest.fixture
def load(project, tmp_path):
    """Imports rows, or a log, and returns what the command said."""

    def run(rows, *options, name="history.csv"):
        text = rows if isinstance(rows, str) else "\n".join([HEADER, *rows, ""])
        (tmp_path / name).write_text(text)
        arguments = ["import", tmp_path / name, "--project", project.name, *options]
        environment = project.service.environment
        done = CliRunner().invoke(cli, map(str, arguments), env=environment, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stderr

    return run


def stored(project):
    results = queries.Project(project.name, project.service.url, project.service.token).results()
    return sorted((each.benchmark, each.commit_name, *each.samples) for each in results)


def history(project):
    return [item["subject"] for item in reversed(project.items(f"{project.route}/commits"))]


BOTH = [("get", "v1", 2.25), ("get", "v2", 2.5), ("put", "v1", 1.25), ("put", "v2", 1.5)]


def test_new_rows_for_old_commits_are_stored_alone(project, load):
    load(PUT)

    assert "stored 2 results" in load([*GET, *PUT], name="renamed.csv")
    assert "stored 0 results" in load([*PUT, *GET])
    assert "stored 0 results" in load(PUT[:1])
    assert stored(project) == BOTH
    load([*PUT, *GET, PUT[0]])
    assert stored(project) == sorted([*BOTH, ("put", "v1", 1.25)])


def test_rows_that_the_first_release_stored_are_not_stored_again(project, load):
    date = datetime(2026, 2, 1, tzinfo=timezone.utc)
    old = Result(benchmark="put", metric="value", unit="us", better="lower", samples=[1.25])
    identity = [project.name, ["v1", str(date), *[None] * 3], 0, [[old.series_key(), "ok", [1.25]]]]
    run = {
        "id": str(uuid5(UUID("6f0c1c0e-5d0b-4f6e-9a55-0d2f6f3b7c41"), json.dumps(identity))),
        "project": project.name,
        "machine": "imported",
        "commit": {"hash": label_hash("v1"), "committed_at": date.isoformat(), "subject": "v1"},
        "started_at": date.isoformat(),
        "context": {"imported_from": "old.csv"},
        "results": [old.model_dump()],
    }
    project.api.post("/runs", json=run).raise_for_status()

    load([*PUT, *GET])

    assert stored(project) == BOTH


def test_an_edited_cell_is_replaced_only_on_request(project, load):
    load([*PUT, *GET])
    edited = [PUT[0].replace("1.25", "1.75"), PUT[1], *GET, "amo,3,us,v1,2026-02-01"]
    with_amo = [("amo", "v1", 3), *BOTH]

    said = load(edited, name="copy.csv")
    assert "line 2: 'put' ('value') at 'v1' was imported as '1.25 us', and is now '1.75 us'" in said
    assert stored(project) == with_amo
    assert "--replace" in load(edited)

    load(edited, "--replace")
    assert stored(project) == [*with_amo[:3], ("put", "v1", 1.75), with_amo[4]]
    assert "edited results" not in load(edited)
    load([*PUT, *GET], "--replace")
    assert stored(project) == with_amo


def test_an_edited_unit_is_reported_and_may_be_appended(project, load):
    load(PUT[:1])
    edited = [PUT[0].replace("us", "ms")]

    assert "is now '1.25 ms'" in load(edited)
    load(edited, "--append")
    assert stored(project) == [("put", "v1", 1.25), ("put", "v1", 1250)]


def test_another_file_of_the_same_commits_holds_further_launches(project, load):
    load([*PUT, *GET], name="first.csv")
    again = [row.replace("5,us", "6,us") for row in [*PUT, *GET]]

    assert "4 results differ from an earlier file's" in load(again, name="second.csv")
    assert len(stored(project)) == 8


def test_a_log_may_grow_and_another_may_have_some_equal_values(project, load):
    log, options = text_of("hpgmg.txt"), ("--commit", "v1")
    load(log, *options)

    assert "stored 3 results" in load(log + text_of("npb.txt"), *options)
    assert "stored 4 results" in load(log.replace("time=0.5", "time=0.6"), *options)


def test_a_retracted_run_does_not_come_back(project, load):
    load(PUT[:1])
    [run] = project.items(f"{project.route}/runs")
    project.api.post(f"/runs/{run['id']}/retraction", json={"reason": "hot"}).raise_for_status()

    load([PUT[0], GET[0]])

    assert stored(project) == BOTH[:1]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(1, 3), st.integers(1, 2))), st.data())
def test_what_is_left_of_a_grown_file_is_its_new_rows(rows, data):
    def readings(some):
        lines = [f"{name},{value},s,{run}\n" for name, value, run in some]
        return read("benchmark,value,unit,run\n" + "".join(lines)) if some else []

    old = data.draw(st.integers(0, len(rows)))
    unstored = Unstored(readings(rows))

    assert unstored.remove(readings(rows[:old])) == []
    left = [(each.result.benchmark, value) for each in unstored for value in each.samples]
    assert sorted(left) == sorted(row[:2] for row in rows[old:])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "put,9,B,v3,2026-04-01,",
            "line 3: 'put' .* cannot be converted to its 'us' in the stored",
        ),
        ("put,9,us,v3,2026-04-01,higher", "line 3: .* `pgaswatch direction higher --series "),
    ],
)
def test_a_row_that_the_server_would_refuse_stores_nothing(project, load, row, message):
    load(PUT)

    with pytest.raises(InputError, match=message):
        load(f"{HEADER},better\n{GET[0]},\n{row}\n")
    assert stored(project) == BOTH[2:]


def test_a_release_goes_before_an_earlier_label_of_its_name(project, load):
    load(PUT[:1])
    graph = {"branch": "main", "head": sha(0), "commits": [commit(0)], "releases": {"v1": sha(0)}}
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()

    load([PUT[0], GET[0]])

    results = project.items(f"{project.route}/results")
    assert [(each["benchmark"], each["commit"]) for each in results] == [
        ("put", label_hash("v1")),
        ("get", sha(0)),
    ]


@pytest.mark.parametrize("has_graph", [True, False])
def test_undated_rows_go_before_a_measured_history(project, load, has_graph):
    if has_graph:
        project.push([commit(0), commit(1)])
    project.measure(range(2), lambda _: [result()])
    measured = history(project)

    assert "go before all others" in load(["put,1,us,v9,"])
    load(["put,1,us,v9,", "put,1,us,v10,"])
    load(text_of("npb.txt"), "--commit", "v11")

    assert history(project) == ["v9", "v10", "v11", *measured]


def test_an_undated_row_leaves_the_newest_dated_one_at_the_tip(project, load):
    load([*PUT, "put,1,us,old,", "get,1,us,v2,"])

    assert history(project) == ["old", "v1", "v2"]


def test_a_commit_that_has_no_place_is_named(project, load):
    project.push([commit(0), commit(1), commit(2)])

    said = load([f"put,1,us,v1,{commit(1)['committed_at']}"])

    assert "1 commits, such as 'v1', are not in the history of main" in said


def test_a_repository_is_followed_through_a_force_push(project, load, tmp_path):
    checkout, stale = tmp_path / "checkout", tmp_path / "stale"
    git(tmp_path, "init", "--quiet", "--initial-branch=main", str(checkout))

    def measure(*subjects):
        hashes = [commit_files(checkout, subject, {"file": subject}) for subject in subjects]
        load([f"put,1,us,{own}," for own in hashes], "--repository", checkout)
        return hashes

    first, *_ = measure("a", "b")
    git(tmp_path, "clone", "--quiet", str(checkout), str(stale))
    measure("dropped")
    git(checkout, "reset", "--quiet", "--hard", "HEAD~")
    measure("c")
    assert history(project) == ["a", "b", "c"]

    load([f"get,1,us,{first},"], "--repository", stale)
    assert history(project) == ["a", "b", "c"]
    git(checkout, "reset", "--quiet", "--hard", "HEAD~")
    load([f"get,1,us,{first},"], "--repository", checkout)
    assert history(project) == ["a", "b"]


def test_asv_results_bring_their_environment_and_start(project, load):
    load((FILES / "asv.json").read_text())

    [summary] = project.items(f"{project.route}/runs")
    run = project.api.get(f"/runs/{summary['id']}").json()
    assert run["environment"] == {"os": "Linux", "suite.rma.Put.time_put": "c0de"}
    assert (run["commit"]["committed_at"][:10], run["started_at"][:10]) == (
        "2026-05-03",
        "2026-05-04",
    )
    assert "stored 0 results" in load((FILES / "asv.json").read_text())


@pytest.mark.parametrize("turn", [0, 1])
def test_an_overlapping_import_at_the_same_time_stores_no_result_twice(
    project, load, monkeypatch, tmp_path, turn
):
    """The other import runs between this one's look at the project and one of its uploads."""
    rows = [f"{name},1.5,us,v{day},2026-02-0{day}" for day in (1, 2, 3) for name in "abc"]
    other = tmp_path / "other.csv"
    other.write_text("\n".join([HEADER, *(row for row in rows if row[0] != "a"), ""]))
    upload, turns = Client.upload_runs, count()

    def overtaken(*arguments, **terms):
        if next(turns) == turn:
            call(project, "import", other)
        return upload(*arguments, **terms)

    monkeypatch.setattr(Client, "upload_runs", overtaken)
    monkeypatch.setattr("pgaswatch.client.batches.MOST_RUNS", 2)
    load([row for row in rows if row[0] != "c"])

    assert stored(project) == [(name, f"v{day}", 1.5) for name in "abc" for day in (1, 2, 3)]
