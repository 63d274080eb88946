"""The quick look at a new run must tell what a review of the whole history tells."""

import numpy as np
import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from backend.tests.generated import noisy, result, sha, upload_step
from pgaswatch.statistics.history.screening import may_have_changed
from pgaswatch_server.alerts.analysis.service import analyse_pending
from pgaswatch_server.platform.models.analysis import FullAnalysis
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series_groups import SeriesGroup
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.platform.queue import queue_full_analyses

FAMILIES, RANKS, COMMITS = "abcdefghij", range(1, 101), 52


def results(number):
    def one(group, ranks):
        factor = 1.2 if group == "a" and ranks <= 3 and 8 <= number < COMMITS else 1
        factor *= 1.15 if group == "b" and ranks <= 2 and number >= COMMITS else 1
        factor *= 1.025 if group == "c" and number >= COMMITS + 1 else 1
        if (group, ranks) == ("d", 1) and number >= COMMITS + 2:
            return result(benchmark=group, ranks=ranks, status="failed", message="no", samples=[])
        value = noisy(factor, number, group, ranks, deviation=0.02 if group == "c" else 0.004)
        return result(value, benchmark=group, ranks=ranks)

    return [one(group, ranks) for group in FAMILIES for ranks in RANKS]


def outline(alerts):
    return {(alert["kind"], alert["bad_commit"], alert["state"]) for alert in alerts}


def test_steps_returns_shared_steps_and_failures_need_no_full_analysis_of_everything(
    project, engine
):
    project.measure(range(COMMITS), results)
    project.patch(project.route, smallest_change=0.015)
    assert outline(project.alerts()) == {("regression", sha(8), "open")}

    project.measure([COMMITS], results)
    assert ("regression", sha(COMMITS), "open") in outline(project.alerts(suspected=True))
    for number in range(COMMITS + 1, COMMITS + 10):
        project.measure([number], results)
        quick = project.alerts()
    with Session(engine) as session:
        waiting = select(FullAnalysis.benchmark).filter_by(
            project_id=find_project(session, project.name).id
        )
        assert "j" in session.scalars(waiting).all()

    assert outline(quick) >= {
        ("regression", sha(8), "fixed"),
        ("regression", sha(COMMITS), "open"),
        ("regression", sha(COMMITS + 1), "open"),
        ("failure", sha(COMMITS + 2), "open"),
    }
    project.patch(project.route, smallest_change=0.015)
    assert outline(project.alerts()) == outline(quick)


def test_alerts_do_not_wait_for_a_follow_up_under_way(project, engine):
    upload_step(project)
    assert len(project.alerts()) == 1
    with Session(engine) as session:
        project_id = find_project(session, project.name).id
        queue_full_analyses(
            session, project_id, {SeriesGroup("m", "default", "slow"): 1}, urgent=False
        )
        session.execute(
            update(FullAnalysis).filter_by(project_id=project_id).values(due_at=func.now())
        )
        session.commit()
        session.execute(select(FullAnalysis).filter_by(project_id=project_id).with_for_update())

        with Session(engine) as other, other.begin():
            other.get_one(Project, project_id).smallest_change = 0.5
            group = SeriesGroup("cluster-a", "default", "minigmg")
            queue_full_analyses(other, project_id, {group: 1}, urgent=True)
        analyse_pending(engine)

        assert project.alerts() == []


@pytest.mark.parametrize(("commits_ago", "size"), [(1, 0.08), (3, 0.05), (12, 0.025)])
def test_the_screen_passes_steps_on_and_little_else(commits_ago, size):
    levels = np.random.default_rng(1).normal(0, 0.01, (2_000, 40))
    levels[:, 5] = np.nan
    levels[:1_000, -commits_ago:] += size

    flags = may_have_changed(levels, 0.015, 1)

    assert flags[:1_000].mean() > 0.95
    assert flags[1_000:].mean() < 0.03
