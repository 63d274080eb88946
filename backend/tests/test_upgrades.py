"""A database of each earlier format opens whole."""

import json
import math
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import make_url, select
from sqlalchemy.orm import Session

from backend.tests.generated import START, commit, level, night, noisy, result, sha
from backend.tests.local_servers import http_server
from pgaswatch.documents.runs import Run
from pgaswatch_server.alerts.analysis.service import analyse_pending
from pgaswatch_server.alerts.notifications.service import deliver_due
from pgaswatch_server.alerts.service import get_alert, view_of
from pgaswatch_server.hosting.api import create_app
from pgaswatch_server.platform.core.database import connect
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.migrate import migrate, prepare_database
from pgaswatch_server.platform.models.access import Token
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.notifications import Destination
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.results.ingest.service import store_runs
from pgaswatch_server.results.ingest.uploads import Upload
from pgaswatch_server.results.runs.queries import load_run

STORED = Path(__file__).with_name("stored")
ADMIN_TOKEN = "a-token-for-the-upgraded-server"


def restored(engine, dump, name):
    """The URL of a new database that holds the dump."""
    server = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    url = make_url(server).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    with psycopg.connect(url) as connection:
        connection.execute(dump.read_bytes())
    return url


def known_fields(answer, earlier):
    """`answer` without the fields that the API has gained since it gave `earlier`."""
    if isinstance(earlier, dict):
        return {key: known_fields(answer[key], value) for key, value in earlier.items()}
    if isinstance(earlier, list):
        return [known_fields(new, old) for new, old in zip(answer, earlier, strict=True)]
    return answer


def test_runs_triage_and_tokens_survive_the_migrations(engine):
    url = restored(engine, STORED / "0002.sql", "stored_0002")
    with psycopg.connect(url) as connection:
        stored = "SELECT uuid, samples FROM runs JOIN results ON run_id = runs.id"
        samples = dict(connection.execute(stored).fetchall())
    upgraded = connect(url)

    migrate(upgraded)
    analyse_pending(upgraded)

    with Session(upgraded) as session:
        runs = [load_run(session, run_id) for run_id in samples]
        assert len(runs) > 10
        assert {run.id: run.results[0].samples for run in runs} == samples
        project = session.get_one(Project, 1)
        assert not any(store_runs(session, project, [Upload.of(run)]) for run in runs)
        alert = view_of(session, get_alert(session, 1))
        assert (alert.state, alert.note, alert.withdrawn) == ("acknowledged", "Kept note", False)
        assert alert.confirmation.verdict == "confirmed"
        assert session.scalars(select(Token.role)).all() == ["admin"]
    upgraded.dispose()


def test_revision_0004_answers_as_before_even_after_a_new_analysis(engine, monkeypatch):
    """0004.json holds the secrets that the server of that revision issued, and its answers."""
    earlier = json.loads((STORED / "0004.json").read_bytes())
    url = restored(engine, STORED / "0004.sql", "stored_0004")
    with psycopg.connect(url) as connection:
        stored = "SELECT uuid, samples FROM runs JOIN results ON run_id = runs.id"
        samples = connection.execute(f"{stored} ORDER BY run_id, position").fetchall()
    monkeypatch.setenv("PGASWATCH_DATABASE_URL", url)
    monkeypatch.setenv("PGASWATCH_BROKER_URL", "memory://")

    prepare_database(url, ADMIN_TOKEN)
    app = create_app()
    analyse_pending(app.state.engine)

    api = TestClient(app, "http://127.0.0.1/api/v1", headers=bearer(ADMIN_TOKEN))
    answers = {route: api.get(route).raise_for_status().json() for route in earlier["answers"]}
    # The first and the last are the admin's tokens, of which the new one revoked the old.
    answers["/tokens"]["items"] = answers["/tokens"]["items"][1:-1]
    earlier["answers"]["/tokens"]["items"].pop()
    assert known_fields(answers, earlier["answers"]) == earlier["answers"]
    assert api.get("/alerts/1").json()["note"] == "Kept note"
    runs = [api.get(f"/runs/{run_id}").json() for run_id in dict(samples)]
    assert len(runs) == 16
    assert [result["samples"] for run in runs for result in run["results"]] == [
        values for _, values in samples
    ]
    repeated = api.post("/runs", json=runs[0], headers=bearer(earlier["token"]))
    assert repeated.status_code == 200
    with Session(app.state.engine) as session:
        assert session.scalars(select(Destination.secret)).all() == [earlier["webhook_secret"]]
    app.state.engine.dispose()


def test_an_upgrade_keeps_triage_and_sends_only_what_is_new(engine):
    url = restored(engine, STORED / "0004.sql", "stored_0004_with_a_missed_step")
    heard = []

    def answer(path, headers, body):
        heard.extend(alert["kind"] for alert in json.loads(body)["alerts"])
        return 200, {}

    with http_server(answer) as target:
        with psycopg.connect(url) as connection:
            connection.execute("UPDATE destinations SET target = %s, not_before = now()", [target])
            # A step at commit 5 that has no alert, as if only the new analysis could find it.
            connection.execute(
                "UPDATE results SET value = value / 2, estimate = estimate / 2 WHERE run_id <= 5"
            )
        upgraded = connect(url)
        migrate(upgraded)
        with Session(upgraded) as session, session.begin():
            project = session.get_one(Project, 1)
            failure = result(params={"box": 32}, status="failed", message="no", samples=[])
            run = {"id": str(uuid4()), "project": project.name, "machine": "cluster-a"}
            run |= {"commit": commit(16), "started_at": night(16), "results": [failure]}
            store_runs(session, project, [Upload.of(Run.model_validate_json(json.dumps(run)))])
        analyse_pending(upgraded)
        deliver_due(upgraded, Settings.load(database_url=url, broker_url="memory://"))

    assert heard == ["failure"]
    with Session(upgraded) as session:
        alerts = session.scalars(select(Alert).filter_by(withdrawn=False).order_by(Alert.id))
        assert [(alert.bad.hash, alert.state, alert.note) for alert in alerts] == [
            (sha(10), "acknowledged", "Kept note"),
            (sha(10), "expected", "Larger boxes"),
            (sha(5), "open", ""),
            (sha(16), "open", ""),
        ]
        assert session.scalars(select(Destination.lowest_priority)).all() == ["low"]
        assert session.get_one(Project, 1).last_run_before_upgrade is None
    upgraded.dispose()


def test_an_upgrade_summarises_old_launches_and_a_higher_priority_sends_nothing(engine):
    url = restored(engine, STORED / "0010.sql", "stored_0010_with_a_low_alert")
    heard = []

    with http_server(lambda *request: (heard.append(request) or 200, {})) as target:
        with psycopg.connect(url) as connection:
            connection.execute("UPDATE alerts SET priority = 'low', is_split_off = false")
            connection.execute("UPDATE results SET samples = ARRAY[value, value, 8 * value]")
        upgraded = connect(url)
        migrate(upgraded)
        with Session(upgraded) as session, session.begin():
            fields = {"kind": "webhook", "target": target, "secret": "whsec_c2VjcmV0"}
            session.add(
                Destination(project_id=1, lowest_priority="normal", not_before=START, **fields)
            )
        analyse_pending(upgraded)
        deliver_due(upgraded, Settings.load(database_url=url, broker_url="memory://"))

    with psycopg.connect(url) as connection:
        raised = connection.execute("SELECT FROM alerts WHERE state = 'open' AND priority <> 'low'")
        assert (raised.rowcount, heard) == (1, [])
        excess = connection.execute("SELECT min(excess), max(excess) FROM results").fetchone()
        assert excess == pytest.approx((math.log(2), math.log(2)))
    upgraded.dispose()


def test_revision_0010_opens_whole_and_stays_public(engine, monkeypatch):
    url = restored(engine, STORED / "0010.sql", "stored_0010")
    monkeypatch.setenv("PGASWATCH_DATABASE_URL", url)
    monkeypatch.setenv("PGASWATCH_BROKER_URL", "memory://")

    prepare_database(url, ADMIN_TOKEN)
    app = create_app()
    analyse_pending(app.state.engine)

    stranger = TestClient(app, "http://127.0.0.1/api/v1")
    assert_stored_project_is_whole(lambda route: stranger.get(route).json(), "stored")
    app.state.engine.dispose()


def assert_stored_project_is_whole(get, name):
    """The project that both 0010.sql and the export of that revision hold."""

    def listed(listing, *fields):
        items = get(f"/projects/{name}/{listing}")["items"]
        return sorted(tuple(item[field] for field in fields) for item in items)

    def history(series_id, branch="main"):
        points = get(f"/series/{series_id}/history?branch={branch}")["items"]
        return [point["value"] for point in points]

    assert listed("alerts", "state", "note", "assignee", "bad_commit", "series_count") == [
        ("acknowledged", "Kept note", "runtime team", sha(10), 1),
        ("open", "", "", sha(10), 1),
    ]
    events = get(f"/alerts/{listed('alerts', 'state', 'id')[0][1]}/events")["items"]
    assert {"split", "comment", "state"} <= {event["action"] for event in events}
    series = dict(listed("series", "benchmark", "id"))
    assert series.keys() == {"ft", "halo", "put"}
    # The retracted run of commit 4 does not count, and `put` has the history of its old name.
    assert history(series["ft"]) == [noisy(level(n), n, "ft") for n in range(16)]
    assert history(series["put"]) == [noisy(1, n) for n in range(16)]
    assert history(series["ft"], "side") == [*history(series["ft"])[:6], 1.0]
    assert get(f"/series/{series['ft']}/settings")["smallest_change"] == 0.05
    assert (len(listed("runs", "id")), len(listed("corrections", "id"))) == (18, 2)
    assert listed("branches", "name", "head") == [("main", sha(16)), ("side", sha(30))]
    assert listed("releases", "name") == [("v1",)]
    assert listed("notes", "text") == [("New switch",)]
    assert listed("jobs", "state") == [("cancelled",)]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
