"""A database of each earlier format opens whole."""

from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url, select
from sqlalchemy.orm import Session

from pgaswatch_server.access.models import Token
from pgaswatch_server.alerts.service import get_alert, view_of
from pgaswatch_server.analysis.service import analyse_pending
from pgaswatch_server.database import connect
from pgaswatch_server.migrate import migrate
from pgaswatch_server.runs.ingest import store_run
from pgaswatch_server.runs.queries import load_run

STORED = sorted(Path(__file__).with_name("stored").glob("*.sql"))


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
def test_runs_triage_and_tokens_survive_the_migrations(engine, dump):
    server = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    url = make_url(server).set(database=f"stored_{dump.stem}").render_as_string(hide_password=False)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE stored_{dump.stem}")
    with psycopg.connect(url) as connection:
        connection.execute(dump.read_bytes())
        stored = "SELECT uuid, samples FROM runs JOIN results ON run_id = runs.id"
        samples = dict(connection.execute(stored).fetchall())
    upgraded = connect(url)

    migrate(upgraded)
    analyse_pending(upgraded)

    with Session(upgraded) as session:
        runs = [load_run(session, run_id) for run_id in samples]
        assert len(runs) > 10
        assert {run.id: run.results[0].samples for run in runs} == samples
        assert not any(store_run(session, run) for run in runs)
        alert = view_of(session, get_alert(session, 1))
        assert (alert.state, alert.note, alert.withdrawn) == ("acknowledged", "Kept note", False)
        assert alert.confirmation.verdict == "confirmed"
        assert session.scalars(select(Token.role)).all() == ["admin"]
    upgraded.dispose()
