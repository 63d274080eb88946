"""Deleting a project."""

from sqlalchemy import func, select

from backend.tests.generated import Project, result, upload_step
from backend.tests.test_access import bearer, things_of
from pgaswatch_server.platform.models.tables import metadata


def row_counts(service, engine):
    service.wait_until_analysed()
    with engine.connect() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
            # Other tests' projects may still have follow-up analyses and messages to come.
            if name not in ("reviews", "analysis_requests", "deliveries")
        }


def test_a_deleted_project_leaves_no_row_and_takes_no_other_projects(project, service, api, engine):
    upload_step(project)
    before = row_counts(service, engine)
    doomed = Project(service, api)
    things_of(doomed)
    rename = {"field": "benchmark", "old": "minigmg", "new": "hpgmg"}
    api.post(f"{doomed.route}/renames", json=rename).raise_for_status()
    admin = bearer(doomed.token("admin"))

    mistyped = api.delete(doomed.route, params={"confirm": project.name}, headers=admin)
    deleted = api.delete(doomed.route, params={"confirm": doomed.name}, headers=admin)

    assert (mistyped.status_code, deleted.status_code) == (422, 200)
    assert row_counts(service, engine) == before
    assert api.post("/runs", json=doomed.run(0, [result()])).status_code == 422
    assert api.post("/projects", json={"name": doomed.name}).status_code == 201
    assert (len(project.history()), len(project.alerts())) == (16, 1)
