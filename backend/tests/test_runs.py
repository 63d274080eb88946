import json
import math
import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from statistics import geometric_mean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event, text
from sqlalchemy.orm import Session

from backend.tests.generated import commit, result, sha
from pgaswatch.documents.runs import Commit, Run
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.platform.web.limits import MAX_BODY_BYTES
from pgaswatch_server.results.ingest.series_registry import series_for
from pgaswatch_server.results.ingest.uploads import Upload
from pgaswatch_server.results.series.joins import Joins


def post_text(api, text):
    return api.post("/runs", content=text, headers={"Content-Type": "application/json"})


def test_a_run_comes_back_with_every_field_and_sample(project, api):
    full = result(
        variant="upcxx/bulk",
        params={"box": 64, "kind": "'); DROP TABLE runs; --"},
        ranks=8,
        nodes=2,
        samples=[0.1 + 0.2, 5e-324, 3.0],
        phases={"sync": [0.05, 0.04, 0.05]},
        counts={"messages": 2**62},
        check={"checksums": [[554.6087004964, 1e300]]},
        control=True,
        oversubscribed=True,
    )
    failed = result(benchmark="ft", status="wrong", message="<b>checksum</b> ✗", samples=[])
    sent = project.upload(3, [full, failed], environment={"compiler": "g++ 12"}, config="smp")

    stored = api.get(f"/runs/{sent['id']}").json()

    for original, kept in zip(sent["results"], stored["results"], strict=True):
        assert kept | original == kept
    assert stored["commit"] == commit(3, committed_at="2026-01-01T03:00:00Z")
    assert (stored["branch"], stored["config"]) == ("main", "smp")
    assert stored["environment"] == {"compiler": "g++ 12"}
    assert api.post("/runs", json=stored).status_code == 200


def test_the_same_run_is_stored_once_and_another_under_its_id_is_refused(project, api):
    run = project.upload(0, [result(1.0)])

    assert api.post("/runs", json=run).status_code == 200
    conflict = api.post("/runs", json={**run, "commit": commit(1)})

    assert (conflict.status_code, conflict.json()["errors"][0]["field"]) == (409, "id")
    assert [point["launches"] for point in project.history()] == [1]
    assert len(project.items(f"{project.route}/commits")) == 1


def test_concurrent_uploads_of_a_new_series_all_succeed(project):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: project.upload(number, [result()]), range(12)))

    assert [point["commit"] for point in project.history()] == [sha(n) for n in range(12)]


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"samples": [1.0, math.nan]}, "samples[1]"),
        ({"samples": [math.inf]}, "samples[0]"),
        ({"samples": [10**400]}, "samples[0]"),
        ({"samples": [-0.1]}, "samples[0]"),
        ({"samples": ["1.0"]}, "samples[0]"),
        ({"samples": [True]}, "samples[0]"),
        ({"samples": []}, "samples"),
        ({"phases": {"sync": [-1.0]}}, "phases.sync[0]"),
        ({"params": {"box": math.nan}}, "params.box"),
        ({"check": {"sum": [{"deep": "\0"}]}}, "check.sum"),
        ({"variant": "a\0b"}, "variant"),
        ({"variant": "\ud800"}, "variant"),
        ({"ranks": 0}, "ranks"),
        ({"ranks": 2**40}, "ranks"),
        ({"status": "failed"}, "message"),
        ({"smaples": [1.0]}, "smaples"),
        ({"unit": "MB/s"}, "unit"),
        ({"better": "higher"}, "better"),
    ],
)
def test_an_invalid_result_is_named_and_nothing_is_stored(project, api, fault, field):
    project.upload(0, [result()])
    run = project.run(1, [result(benchmark="new"), result(**fault)])

    response = post_text(api, json.dumps(run))

    assert response.status_code == 422
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["errors"][0]["field"] == f"results[1].{field}"
    assert f"results[1].{field}" in response.json()["detail"]
    assert api.get(f"/runs/{run['id']}").status_code == 404
    assert len(project.series()) == len(project.items(f"{project.route}/commits")) == 1


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"project": "unheard-of"}, "project"),
        ({"results": []}, "results"),
        ({"results": [result(params={"box": 64}), result(params={"box": 64.0})]}, "results"),
        ({"started_at": "2026-03-02T01:00:00"}, "started_at"),
        ({"started_at": "0001-01-01T00:00:00+10:00"}, "started_at"),
        ({"commit": commit(0, hash="main")}, "commit.hash"),
    ],
)
def test_an_invalid_run_is_named(project, api, fault, field):
    response = api.post("/runs", json=project.run(0, [result()]) | fault)

    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)
    assert project.series() == []


@given(
    st.sampled_from([1899, 9000]),
    st.timedeltas(timedelta(0), timedelta(days=5)),
    st.integers(-1439, 1439),
)
def test_a_time_that_is_accepted_is_accepted_as_it_is_stored(year, later, minutes):
    moment = datetime(year, 12, 30, tzinfo=timezone(timedelta(minutes=minutes))) + later
    try:
        stored = Commit(hash=sha(0), committed_at=moment).model_dump_json()
    except ValueError:
        assert not 1900 <= moment.year <= 9000
    else:
        assert Commit.model_validate_json(stored).committed_at == moment


@pytest.mark.parametrize("moment", ["1900-01-01T00:00:00+01:00", "9000-12-31T23:00:00-12:00"])
def test_the_earliest_and_latest_times_read_back(project, api, moment):
    run = project.upload(commit(0, committed_at=moment), [result()], started_at=moment)

    stored = api.get(f"/runs/{run['id']}").raise_for_status().json()
    [exported] = api.get(f"{project.route}/records").raise_for_status().json()["commits"]
    times = {stored["started_at"], stored["commit"]["committed_at"], exported["committed_at"]}
    assert set(map(datetime.fromisoformat, times)) == {datetime.fromisoformat(moment)}


def test_a_long_list_of_faults_is_refused_at_its_first(project, api):
    results = [result(samples=[-1.0] * 10_000, metric=metric) for metric in "ab"]

    refusal = api.post("/runs", json=project.run(0, results))

    assert [fault["field"] for fault in refusal.json()["errors"]] == ["results[0].samples[0]"]


def test_a_body_that_is_not_a_json_run_is_explained(project, api):
    run = json.dumps(project.run(0, [result()]))
    as_form = {"Content-Type": "application/x-www-form-urlencoded"}

    assert "not JSON" in post_text(api, run[:-5]).json()["detail"]
    assert "application/json" in api.post("/runs", content=run, headers=as_form).json()["detail"]
    assert post_text(api, "[" * 100_000).status_code in (400, 422)
    assert post_text(api, run.encode("utf-8-sig")).status_code == 201


def test_a_body_past_the_limit_is_refused(api):
    response = post_text(api, (b" " * 2**20 for _ in range(MAX_BODY_BYTES // 2**20 + 1)))

    assert response.status_code == 413
    assert "64 MiB" in response.json()["detail"]


def test_failures_are_listed_newest_first_with_their_logs(project):
    project.upload(0, [result(status="failed", message="error: no member"), result(ranks=2)])
    project.upload(1, [result(status="timeout", message="hung")])
    project.upload(2, [result(status="unsupported", message="too old")])

    failures = project.items(f"{project.route}/failures")

    assert [(failure["commit"], failure["message"]) for failure in failures] == [
        (sha(1), "hung"),
        (sha(0), "error: no member"),
    ]
    assert len(project.items(f"{project.route}/failures", status="unsupported")) == 1


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("/runs/00000000-0000-4000-8000-000000000000", 404),
        ("/runs/7", 422),
        ("/series/999999/history", 404),
        (f"/alerts/{2**70}", 422),
        ("/projects/unheard-of/series", 404),
        ("/projects/a%00b/series", 422),
        ("/projects?cursor=x", 422),
        ("/projects?limit=0", 422),
        ("/no/such/route", 404),
        ("/runs", 405),
    ],
)
def test_a_bad_address_gets_a_problem_document(api, route, status):
    response = api.get(route)

    assert response.status_code == response.json()["status"] == status


def test_even_a_full_scan_finds_a_runs_series_in_a_constant_list(project, engine):
    run = Run.model_validate(project.upload(0, [result(ranks=1), result(ranks=2)]))
    sent = []
    event.listen(engine, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
    with Session(engine) as session:
        session.execute(text("SET LOCAL enable_indexscan = off; SET LOCAL enable_bitmapscan = off"))
        stored = find_project(session, project.name)
        series_for(session, stored, [Upload.of(run)], Joins(session, stored.id))
        statement, parameters = sent[-1]
        plan = session.connection().exec_driver_sql(f"EXPLAIN {statement}", parameters).scalars()

        assert re.search(r"digest = ANY \('\{[^']+\}'::bytea\[\]\)", "".join(plan))


def test_rows_of_every_layout_keep_their_order_values_and_summaries(project, api, engine):
    chance = random.Random(1)
    results = [
        result(
            ranks=ranks,
            samples=[chance.random() for _ in range(chance.choice([1, 2, 3, 3, 3, 3, 3, 10]))],
            better=chance.choice(["lower", "higher"]),
            control=chance.random() < 0.5,
            **({"status": "wrong", "message": "é"} if ranks % 50 == 0 else {}),
        )
        for ranks in range(1, 1_000)
    ]
    run = project.upload(0, results)

    stored = api.get(f"/runs/{run['id']}").json()["results"]
    query = "SELECT value, excess FROM results JOIN runs ON id = run_id WHERE uuid = :id"
    with engine.connect() as connection:
        timings = connection.execute(text(f"{query} ORDER BY position"), {"id": run["id"]}).all()
    for sent, back, timing in zip(results, stored, timings, strict=True):
        assert sent.items() <= back.items()
        expected = (
            (typical := median(sent["samples"])),
            math.log(geometric_mean(sent["samples"]) / typical),
        )
        assert tuple(timing) == (pytest.approx(expected) if back["status"] == "ok" else (None, 0))
