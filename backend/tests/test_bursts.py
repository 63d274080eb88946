"""The order and the pace of uploads decide when the analysis runs, and never what it finds."""

import random
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from backend.tests.generated import level, noisy, result, sha
from backend.tests.storing import store
from pgaswatch_server.alerts.analysis import backlog, service
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.analysis import FullAnalysis
from pgaswatch_server.platform.models.series_groups import GROUP_COLUMNS, SeriesGroup
from pgaswatch_server.platform.projects.service import find_project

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


def pauses_during(database, monkeypatch, later, *, seconds_a_pause=0.5):
    """Uploads one of `later` in each pause, and gives the runs that were waiting at each."""
    later, seen = list(later), []

    def upload_meanwhile(_seconds):
        with Session(database) as session:
            seen.append(queue.count_waiting_runs(session, find_project(session, "burst").id))
        store(database, "burst", [run_at(later.pop(0))] if later else [])

    clock = SimpleNamespace(sleep=upload_meanwhile, monotonic=lambda: seconds_a_pause * len(seen))
    monkeypatch.setattr(backlog, "time", clock)
    monkeypatch.setattr(backlog, "_behind_since", {})
    service.analyse_pending(database)
    return seen


@pytest.mark.parametrize(("seconds", "backlogs"), [(0.5, [16, 17, 18, 19]), (150, [16, 17])])
def test_a_backlog_waits_until_the_uploads_end_or_five_minutes_pass(
    own_database, monkeypatch, seconds, backlogs
):
    store(own_database, "burst", map(run_at, range(16)))

    seen = pauses_during(own_database, monkeypatch, [16, 17, 18], seconds_a_pause=seconds)

    assert seen == backlogs
    assert [alert[:2] for alert in alerts_of(own_database, "burst")] == [("regression", sha(10))]


@pytest.mark.parametrize(("is_unfinished", "backlogs"), [(True, [1, 2, 3]), (False, [])])
def test_one_run_waits_only_behind_an_unfinished_full_analysis(
    own_database, monkeypatch, is_unfinished, backlogs
):
    store(own_database, "burst", map(run_at, range(15)))
    service.analyse_pending(own_database)
    with Session(own_database) as session, session.begin():
        group = SeriesGroup(*session.execute(select(*GROUP_COLUMNS).limit(1)).one())
        project_id = find_project(session, "burst").id
        queue.queue_full_analyses(session, project_id, {group: 1}, urgent=is_unfinished)
    store(own_database, "burst", [run_at(15)])

    assert pauses_during(own_database, monkeypatch, [16, 17]) == backlogs
    with Session(own_database) as session:
        assert queue.count_requests(session) == 0
