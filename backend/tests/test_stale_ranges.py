"""Grouping only around the stale ranges gives the alerts that grouping everything gives."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Session

from backend.tests.generated import commit, night, noisy, result, sha
from backend.tests.storing import store
from pgaswatch.documents.runs import CommitGraph
from pgaswatch.job_documents import JobRequest, JobResult, SeriesName, Suspect
from pgaswatch_server.alerts.analysis import service
from pgaswatch_server.alerts.grouping import rebuilding
from pgaswatch_server.alerts.triage import rearranging
from pgaswatch_server.detection.replacing import replace_changes
from pgaswatch_server.history.service import record_graph
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.jobs.reruns import update_alert
from pgaswatch_server.jobs.service import end_job, queue_job
from pgaswatch_server.platform.core.errors import RequestError
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.analysis import AnalysisFailure
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.platform.queue import request_grouping
from pgaswatch_server.platform.stale_ranges import EVERYTHING


def outcome(session, known):
    """New alerts have other ids in each trial, so they go by their order."""
    session.flush()
    alerts = session.execute(select(Alert.__table__).order_by(Alert.id)).all()
    names = {row.id: row.id if row.id in known else f"new {at}" for at, row in enumerate(alerts)}
    changes = select(Change.id, Change.alert_id, Change.is_headline, Change.machine_size)
    return (
        [row._asdict() | {"id": names[row.id]} for row in alerts],
        {row.id: (names.get(row.alert_id), *row[2:]) for row in session.execute(changes)},
    )


@pytest.fixture
def trials(monkeypatch, own_database):
    """Tries each grouping on everything first. Counts the alerts that either way wrote."""
    written, differences = Counter(), []
    write_alert, side = rebuilding.write_alert, None

    def counting(*arguments):
        written[side] += 1
        write_alert(*arguments)

    def both_ways(session, project, main, stale):
        nonlocal side
        known, side = set(session.scalars(select(Alert.id))), "everything"
        with session.begin_nested() as trial:
            rebuilding.rebuild_alerts(session, project, main, [EVERYTHING])
            expected = outcome(session, known)
            trial.rollback()
        side = "stale"
        rebuilding.rebuild_alerts(session, project, main, stale)
        # Not asserted here, where the analysis would catch the error.
        if (found := outcome(session, known)) != expected:
            differences.append((found, expected))

    monkeypatch.setattr(rebuilding, "write_alert", counting)
    monkeypatch.setattr(service, "rebuild_alerts", both_ways)

    def analyse():
        service.analyse_pending(own_database)
        for found, expected in differences:
            assert found[1] == expected[1]
            for alert, wanted in zip(found[0], expected[0], strict=True):
                assert alert == wanted
        with Session(own_database) as session:
            assert session.scalars(select(AnalysisFailure)).all() == []
        return written

    return analyse


def any_change(chance, series, ids):
    kind, shape = chance.choice(
        4 * [("regression", "step"), ("improvement", "step")]
        + [("regression", "drift"), ("regression", "stall"), ("regression", "claim")]
        + [("failure", "step")]
    )
    bad = chance.randrange(6, len(ids) - 6)
    before, after = (chance.choice([0, 0, 0, 0, 1, 4]) for _ in range(2))
    is_timed = kind != "failure" and shape != "claim"
    rate = {"of": "samples", "factor": 3, "in_launches": None, "before": [0, 9], "after": [4, 9]}
    return Change(
        series_id=series.id,
        kind=kind,
        shape=shape,
        environment_changes={},
        good_commit_id=ids[bad - 1],
        bad_commit_id=ids[bad],
        surely_good_commit_id=ids[bad - 1 - before],
        surely_bad_commit_id=ids[bad + after],
        **({"before": 1, "after": 1.2, "size": chance.choice([0.1, 0.3])} if is_timed else {}),
        **(
            {}
            if is_timed
            else {"message": "fail: no", "claim": "near" * (shape == "claim") or None}
        ),
        rate=rate if shape == "stall" else None,
        evidence=chance.choice([1, 3, 6, 12, 20, 30]) + chance.random(),
        returned_commit_id=ids[bad + 5] if chance.random() < 0.2 else None,
        anchor_size=chance.choice([None, None, None, 0.2]),
        **{name: chance.random() < 0.15 for name in ("control", "fresh", "is_same_code")},
    )


def copy_of(change, ids, by):
    fields = {column.name: getattr(change, column.name) for column in Change.__table__.columns}
    for name in fields:
        if name.endswith(("good_commit_id", "bad_commit_id")):
            fields[name] = ids[min(max(ids.index(fields[name]) + by, 0), len(ids) - 1)]
    return Change(**fields | {"id": None})


def rerun(session, chance, alert, series):
    name = SeriesName.model_validate(series, from_attributes=True)
    ends = {"base": alert.good.hash, "head": alert.bad.hash}
    place = {"project": "p", "machine": alert.machine, "config": "default"}
    request = JobRequest(
        kind="compare", **place, **ends, suspects=[Suspect(series=name, slowdown=0.2)]
    )
    job = queue_job(session, alert.project_id, request, None, alert.id)
    verdict = chance.choice(["regression", "unchanged"])
    job.result = JobResult(verdict=verdict, summary="Run again", **ends).model_dump(mode="json")
    end_job(job, "done", "Run again")
    update_alert(session, job)


def act(session, chance, alerts):
    alert, other = chance.choices(alerts, k=2)
    held = session.scalars(select(Change).filter_by(alert_id=alert.id).order_by(Change.id)).all()
    if alert.merged_into:
        rearranging.unmerge(session, alert, "maintainer")
    elif len(held) > 1 and chance.random() < 0.7:
        rearranging.split(session, alert, "maintainer", [held[0].series_id])
    elif held and chance.random() < 0.5:
        rerun(session, chance, alert, held[0].series)
    else:
        alert.note = chance.choice(["", "seen"])
        rearranging.merge(session, alert, "maintainer", other.id)


def test_changes_that_come_go_and_move_among_merges_and_reruns(own_database, trials):
    chance = random.Random(1)
    results = [result(benchmark=f"b{each % 3}", ranks=1 + each) for each in range(7)]
    results.append(result(benchmark="b0", unit="instructions", metric="count"))
    store(own_database, "p", [(0, results, {"machine": name}) for name in "mn"])
    with Session(own_database) as session, session.begin():
        graph = CommitGraph(branch="main", head=sha(79), commits=[*map(commit, range(80))])
        record_graph(session, find_project(session, "p"), graph)
    trials()

    for turn in range(30):
        with Session(own_database) as session, session.begin():
            project = find_project(session, "p")
            ids = load_timeline(session, project).commit_ids
            everyone = session.scalars(select(Series).order_by(Series.digest)).all()
            for series in chance.sample(everyone, 1) if turn else everyone:
                stored = select(Change).filter_by(series_id=series.id).order_by(Change.id)
                found = [
                    copy_of(change, ids, chance.choice([0, 0, 0, 0, 1, -2]))
                    for change in session.scalars(stored)
                    if chance.random() < 0.8
                ]
                found += [any_change(chance, series, ids) for _ in range(1 if turn else 3)]
                replace_changes(session, project.id, [series.id], found)
            request_grouping(session, project.id)
        trials()
        with suppress(RequestError), Session(own_database) as session, session.begin():
            act(session, chance, session.scalars(select(Alert).order_by(Alert.id)).all())
        written = trials()

    assert 0 < written["stale"] < written["everything"] / 2


@pytest.mark.parametrize("seed", range(2))
def test_runs_in_any_order(own_database, trials, monkeypatch, seed):
    """With backfilled commits, late series, same code, new builds and a release branch."""
    chance = random.Random(seed)
    monkeypatch.setattr(service, "_ANALYSED_AT_ONCE", 50_000 * (seed % 2))
    steps = {name: sorted(chance.sample(range(4, 48), 3)) for name in ("rma", "ft", "gups", "halo")}

    def run(number, machine, names=("rma", "ft", "gups"), nodes=2, **facts):
        def time(name):
            return noisy(1.3 ** sum(at <= number for at in steps[name]), name, number, machine)

        results = [result(time(name) ** (nodes - 1), benchmark=name, nodes=nodes) for name in names]
        facts |= {"dependencies": {"ucx": chance.choice("112")}, "machine": machine}
        return number, results, {"code": dict.fromkeys(names, f"{number}"), **facts}

    late = {at - chance.randrange(2) for own in steps.values() for at in own[:2]}
    store(own_database, "p", [run(at, name) for at in {*range(48)} - late for name in "mn"])
    with Session(own_database) as session, session.begin():
        find_project(session, "p").release_branches = ["v1"]
    trials()

    runs = [run(number, chance.choice("mn")) for number in [*late, 48, 49, 50]]
    runs += [run(at + side, "m", ["rma"], nodes=1) for at in steps["rma"] for side in (-2, 1)]
    runs += [run(at, "n", ["halo"], started_at=night(-1)) for at in steps["ft"]]
    runs += [(at, [], {"code": {"rma": f"{at + 1}"}, "machine": "m"}) for at in steps["rma"]]
    chance.shuffle(runs)
    for number in range(100, 106):
        own = commit(number, parents=[sha(number - 1 if number > 100 else 30)])
        runs.insert(2 * (number - 100), run(number, "m", branch="v1", commit=own))
    for each in runs:
        store(own_database, "p", [each])
        written = trials()

    assert 0 < written["stale"] < written["everything"] / 2
