"""No history makes the analysis fail, and a fault in one part of it costs only that part."""

import math
import random
from uuid import UUID, uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select, text
from sqlalchemy.orm import Session

from backend.tests.generated import level, noisy, result, upload_step
from backend.tests.storing import store
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.launches import Launches
from pgaswatch_server.alerts.analysis import service
from pgaswatch_server.alerts.grouping import candidates as alert_candidates
from pgaswatch_server.alerts.grouping import writing as alert_writing
from pgaswatch_server.detection import changes
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.analysis import AnalysisFailure
from pgaswatch_server.platform.projects.service import find_project


def analysed(database):
    """The kinds of the standing alerts, and the stages that failed."""
    service.analyse_pending(database)
    with Session(database) as session:
        assert queue.count_requests(session) == 0
        kinds = session.scalars(select(Alert.kind).filter_by(withdrawn=False, suspected=False))
        return sorted(kinds), session.scalars(select(AnalysisFailure.stage)).all()


def hostile_history(chance):
    """Short levels, gaps, zeros, extremes, ties, failures and batches, in any order of upload."""
    length, lasting = chance.choice([1, 2, 3, 6, 7, 14, 45]), chance.choice([0.5, 0.8, 0.9])
    factors = [1.0]
    for _ in range(length):
        step = chance.choice([0.1, 0.5, 0.97, 1.03, 1.1, 8])
        factors.append(factors[-1] * (1 if chance.random() < lasting else step))
    deviation, oddness = chance.choice([0, 0.002, 0.03, 1]), chance.choice([0, 0.05, 0.4])
    scales = [chance.choice([1, 1, 1, 0, 5e-324, 1e-300, 1e99]) for _ in range(8)]
    oddities = [
        {"samples": [0.0]},
        {"samples": [1e100, 0.0]},
        {"samples": [1e100, 1.0, 1e-300, 5.0]},
        {"status": "failed", "message": " "},
        {"status": "unsupported", "message": "no"},
        {"disturbed": True},
        {"oversubscribed": True},
        {"control": True},
        {"phases": {"sync": []}},
    ]

    def one(number, series):
        value = scales[series] * factors[number] * math.exp(chance.gauss(0, deviation))
        own = {"variant": f"upcxx/{['bulk', 'fine'][series % 2]}", "ranks": 1 + series // 2}
        own |= {"better": "higher" if series > 5 else "lower", "benchmark": "halo"}
        odd = chance.choice(oddities) if chance.random() < oddness else {}
        return result(min(value, 1e100), **own, **odd)

    batch_size, launches = chance.choice([1, 2, 5, 100]), chance.choice([1, 1, 3])
    kinds = chance.choice([1, 1, 3])
    runs = [
        (
            number,
            [one(number, series) for series in range(8) if not series or chance.random() > oddness],
            {
                "batch": UUID(int=number // batch_size) if chance.random() > oddness else None,
                "environment": {"kernel": number // 4, "cpu": chance.randrange(kinds)}
                if chance.random() > oddness
                else {},
                "dependencies": {"ucx": " " * (number // 3)} if chance.random() > oddness else {},
            },
        )
        for number in range(length)
        for _ in range(launches if length < 45 else 1)
    ]
    return chance.sample(runs[:-2], len(runs[:-2])) + runs[-2:]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 10**6))
def test_no_history_makes_it_fail(own_database, monkeypatch, caplog, seed):
    runs, name = hostile_history(random.Random(seed)), f"p{uuid4().hex}"
    # Every other history goes through full analyses and, if it is long, an incremental one.
    monkeypatch.setattr(service, "_ANALYSED_AT_ONCE", 50_000 * (seed % 2))
    for some in (runs[:-2], runs[-2:]):
        store(own_database, name, some)
        assert analysed(own_database)[1] == []
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_every_possible_place_of_a_step_has_commits_on_both_sides():
    for seed in range(1500):
        chance = random.Random(seed)
        sizes = [chance.choice([-3, -2, -1.5, 1.5, 2, 3]) / 100 for _ in range(4)]
        levels = [sum(sizes[:index]) for index in range(5) for _ in range(chance.randint(3, 25))]
        launches = Launches.of([[chance.gauss(mean, 0.01)] for mean in levels])
        detected = find_changes(launches)
        for point in detected.steps + detected.drift:
            assert point.start < point.earliest <= point.index <= point.latest < point.end, seed


def two_steps(numbers):
    return [
        (
            number,
            [
                result(noisy(level(number, at=6), number), benchmark="sound"),
                result(noisy(level(number, 0.8), number), benchmark="faulty"),
            ],
            {},
        )
        for number in numbers
    ]


def break_the_transaction(tracks, context):
    if tracks[0].series.benchmark == "faulty":
        context._session.execute(text("SELECT 1 / 0"))


FAULTS = {
    "series": (changes, "sudden_changes", lambda tracks, _: tracks[0].series.benchmark == "faulty"),
    "query": (changes, "sudden_changes", break_the_transaction),
    "cause": (alert_candidates, "cause_of", lambda change, *_: change.kind == "improvement"),
    "group": (alert_candidates, "group_steps", lambda steps: steps[0].likeliest.bad > 6),
    "sentence": (alert_writing, "summarise", lambda candidate, *_: candidate.kind == "improvement"),
}


def plant(patch, module, name, is_hit):
    original = getattr(module, name)

    def faulty(*arguments):
        if is_hit(*arguments):
            raise IndexError
        return original(*arguments)

    patch.setattr(module, name, faulty)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_costs_only_its_own_alert_and_clears(own_database, monkeypatch, fault):
    stage = "changes" if FAULTS[fault][0] is changes else "alerts"
    with monkeypatch.context() as patch:
        plant(patch, *FAULTS[fault])
        store(own_database, "p", two_steps(range(18)))
        assert analysed(own_database) == (["regression"], [stage])

    service.retry_failures(own_database)
    assert analysed(own_database) == (["improvement", "regression"], [])

    plant(monkeypatch, *FAULTS[fault])
    store(own_database, "p", two_steps([18]))
    assert analysed(own_database) == (["improvement", "regression"], [stage])


def test_a_project_that_fails_whole_stays_pending_without_a_retry(own_database, monkeypatch):
    with monkeypatch.context() as patch:
        plant(patch, service, "load_timeline", lambda *_: True)
        store(own_database, "p", two_steps(range(18)))
        assert analysed(own_database) == ([], ["project"])
    with Session(own_database) as session:
        assert queue.count_pending(session) == 1

    store(own_database, "p", [(18, [result(benchmark="another")], {})])

    assert analysed(own_database) == (["improvement", "regression"], [])


def test_a_failure_is_counted_for_all_and_named_only_for_readers(project, engine, stranger):
    upload_step(project)
    project.alerts()
    with Session(engine) as session, session.begin():
        place = {"machine": "cluster-a", "config": "default", "benchmark": "minigmg"}
        project_id = find_project(session, project.name).id
        session.add(AnalysisFailure(project_id=project_id, stage="changes", error="E", **place))

    health = stranger.get("/health")
    assert (health.status_code, health.json()["failed_analyses"]) == (200, 1)
    assert project.name not in health.text
    assert "pgaswatch_failed_analyses 1.0" in project.api.get("/metrics").text
    assert stranger.get(f"{project.route}/analysis-failures").is_client_error
    assert project.items(f"{project.route}/analysis-failures")[0]["benchmark"] == "minigmg"

    upload_step(project, [16])
    project.alerts()
    assert stranger.get("/health").json()["failed_analyses"] == 0
