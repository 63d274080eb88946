"""The quick look at a new run must tell what a review of the whole history tells."""

import numpy as np
import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from backend.tests.generated import noisy, result, sha, upload_step
from pgaswatch_server.analysis.models import Review
from pgaswatch_server.analysis.queue import queue_reviews
from pgaswatch_server.analysis.service import analyse_pending
from pgaswatch_server.projects.models import Project
from pgaswatch_server.projects.service import find_project
from pgaswatch_server.series.families import Family
from pgaswatch_server.statistics.screening import deserves_a_look

FAMILIES, RANKS, COMMITS = "abcdefghij", range(1, 101), 52


def results(number):
    def one(family, ranks):
        factor = 1.2 if family == "a" and ranks <= 3 and 8 <= number < COMMITS else 1
        factor *= 1.15 if family == "b" and ranks <= 2 and number >= COMMITS else 1
        factor *= 1.02 if family == "c" and number >= COMMITS + 1 else 1
        if (family, ranks) == ("d", 1) and number >= COMMITS + 2:
            return result(benchmark=family, ranks=ranks, status="failed", message="no", samples=[])
        value = noisy(factor, number, family, ranks, deviation=0.02 if family == "c" else 0.004)
        return result(value, benchmark=family, ranks=ranks)

    return [one(family, ranks) for family in FAMILIES for ranks in RANKS]


def outline(alerts):
    return {(it["kind"], it["bad_commit"], it["state"]) for it in alerts}


def test_steps_returns_shared_steps_and_failures_need_no_review_of_everything(project, engine):
    project.measure(range(COMMITS), results)
    project.patch(project.route, smallest_change=0.015)
    assert outline(project.alerts()) == {("regression", sha(8), "open")}

    project.measure([COMMITS], results)
    assert ("regression", sha(COMMITS), "open") in outline(project.alerts(suspected=True))
    for number in range(COMMITS + 1, COMMITS + 10):
        project.measure([number], results)
        quick = project.alerts()
    with Session(engine) as session:
        waiting = select(Review.benchmark).filter_by(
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
        queue_reviews(session, project_id, {Family("m", "default", "slow"): 1}, urgent=False)
        session.execute(update(Review).filter_by(project_id=project_id).values(due_at=func.now()))
        session.commit()
        session.execute(select(Review).filter_by(project_id=project_id).with_for_update())

        with Session(engine) as other, other.begin():
            other.get_one(Project, project_id).smallest_change = 0.5
            family = Family("cluster-a", "default", "minigmg")
            queue_reviews(other, project_id, {family: 1}, urgent=True)
        analyse_pending(engine)

        assert project.alerts() == []


@pytest.mark.parametrize(("commits_ago", "size"), [(1, 0.08), (3, 0.05), (12, 0.025)])
def test_the_screen_passes_steps_on_and_little_else(commits_ago, size):
    levels = np.random.default_rng(1).normal(0, 0.01, (2_000, 40))
    levels[:, 5] = np.nan
    levels[:1_000, -commits_ago:] += size

    flags = deserves_a_look(levels, 0.015, 0.05)

    assert flags[:1_000].mean() > 0.95
    assert flags[1_000:].mean() < 0.03
