"""A project that is blocked or busy delays no other."""

import threading
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import text
from sqlalchemy.orm import Session

from backend.tests.generated import Project, result, upload_step
from backend.tests.waiting import eventually
from pgaswatch_server.alerts.analysis.turns import ProjectTurns
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.projects.service import find_project, lock_project
from pgaswatch_server.platform.queue import lock_analysis

LARGE = [result(ranks=ranks) for ranks in range(1, 1_501)]


def count_blocked(engine):
    with engine.connect() as connection:
        return connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))


def test_a_large_upload_passes_another_projects_blocked_one(service, api, project, engine):
    other = Project(service, api)
    with ThreadPoolExecutor() as pool, Session(engine) as session:
        lock_project(session, find_project(session, project.name))
        blocked = pool.submit(project.upload, 0, LARGE)
        eventually(lambda: count_blocked(engine))

        other.upload(0, LARGE)

        assert not blocked.done()
    assert len(api.get(f"/runs/{blocked.result()['id']}").json()["results"]) == len(LARGE)


def test_an_analysis_passes_another_projects_blocked_one(service, api, project, engine):
    other = Project(service, api)
    with Session(engine) as session:
        blocked_id, other_id = (find_project(session, each.name).id for each in (project, other))
        lock_analysis(session, blocked_id)
        upload_step(project)
        eventually(lambda: count_blocked(engine) >= 2)

        upload_step(other)

        eventually(lambda: not queue.count_requests(session, other_id))
        assert len(other.items(f"{other.route}/alerts")) == 1
        assert queue.count_requests(session, blocked_id)
    assert len(project.alerts()) == 1


def test_a_thread_that_is_turned_away_makes_the_other_look_again():
    turns, answers = ProjectTurns(), []

    def step():
        visitor = threading.Thread(target=lambda: answers.append(turns.take(1, lambda: True)))
        visitor.start()
        visitor.join()
        return False

    assert turns.take(1, step)
    assert answers == [False]
    assert not turns.take(1, lambda: False)
