"""Stores runs without the API, for tests that have a database of their own."""

from uuid import uuid4

from sqlalchemy.orm import Session

from backend.tests.generated import commit, night
from pgaswatch.documents.runs import Run
from pgaswatch_server.platform.projects.schemas import NewProject
from pgaswatch_server.platform.projects.service import create_project, find_project
from pgaswatch_server.results.ingest.service import store_runs
from pgaswatch_server.results.ingest.uploads import Upload


def store(database, name, runs):
    with Session(database) as session, session.begin():
        project = find_project(session, name) or create_project(session, NewProject(name=name))
        for number, results, facts in runs:
            run = {"id": uuid4(), "project": name, "machine": "m", "commit": commit(number)}
            run |= {"started_at": night(number), "results": results, **facts}
            store_runs(session, project, [Upload.of(Run.model_validate(run))])
