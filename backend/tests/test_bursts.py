"""The order and the pace of uploads decide when the analysis runs, and never what it finds."""

import random
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from backend.tests.generated import level, noisy, result, sha
from backend.tests.storing import store
from pgaswatch_server import queue
from pgaswatch_server.analysis import backlog, service
from pgaswatch_server.models.alerts import Alert
from pgaswatch_server.models.analysis import FullAnalysis
from pgaswatch_server.projects.service import find_project

COMMITS = 60


def run_at(number):
    factors = {
        "stays": level(number, 1.2, at=10),
        "is_fixed": level(number, 1.3, at=22) / level(number, 1.3, at=46),
        "improves": level(number, 0.8, at=52),
    }
    results = [
        result(noisy(factor, number, name, ranks, deviation=0.01), benchmark=name, ranks=ranks)
        for name, factor in factors.items()
        for ranks in (1, 2)
    ]
    failure = {"status": "failed", "message": "no", "samples": []} if number >= 56 else {}
    return number, [*results, result(benchmark="breaks", **failure)], {}


def alerts_of(database, name):
    with Session(database) as session:
        own = select(Alert).filter_by(project_id=find_project(session, name).id, withdrawn=False)
        return {
            (alert.kind, alert.bad.hash, alert.state, alert.good.hash, alert.summary)
            for alert in session.scalars(own)
        }


def test_a_history_gives_the_same_alerts_in_any_order(own_database, monkeypatch):
    # As in a large project, with incremental analyses and their follow-ups.
    monkeypatch.setattr(service, "_ANALYSED_AT_ONCE", 0)
    orders = {
        "forward": list(range(COMMITS)),
        "backward": list(reversed(range(COMMITS))),
        "shuffled": random.Random(1).sample(range(COMMITS), COMMITS),
    }
    for name, numbers in orders.items():
        for start in range(0, COMMITS, 10):
            store(own_database, name, map(run_at, numbers[start : start + 10]))
            service.analyse_pending(own_database)
    with own_database.begin() as connection:
        connection.execute(update(FullAnalysis).values(due_at=func.now()))
    service.analyse_pending(own_database)

    forward, backward, shuffled = (alerts_of(own_database, name) for name in orders)
    assert {alert[:3] for alert in forward} == {
        ("regression", sha(10), "open"),
        ("regression", sha(22), "fixed"),
        ("improvement", sha(46), "open"),
        ("improvement", sha(52), "open"),
        ("failure", sha(56), "open"),
    }
    assert backward == shuffled == forward


@pytest.mark.parametrize(("limit", "backlogs_seen"), [(500, [16, 17, 18, 19]), (18, [16, 17])])
def test_a_backlog_waits_until_the_uploads_end_or_it_reaches_its_limit(
    own_database, monkeypatch, limit, backlogs_seen
):
    store(own_database, "burst", map(run_at, range(16)))
    later, seen = [16, 17, 18], []

    def upload_meanwhile(_seconds):
        with Session(own_database) as session:
            seen.append(queue.count_requests(session))
        store(own_database, "burst", [run_at(later.pop(0))] if later else [])

    monkeypatch.setattr(backlog, "time", SimpleNamespace(sleep=upload_meanwhile))
    monkeypatch.setattr(backlog, "POSTPONED_BACKLOGS", range(16, limit))
    service.analyse_pending(own_database)

    assert seen == backlogs_seen
    assert [alert[:2] for alert in alerts_of(own_database, "burst")] == [("regression", sha(10))]
