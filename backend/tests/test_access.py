"""Tokens, roles and private projects."""

from datetime import datetime, timezone
from uuid import uuid4

import pytest
from sqlalchemy import select, update

from backend.tests.generated import Project, commit, result, sha, upload_step
from pgaswatch.client.http import Client
from pgaswatch_server.hosting.api import define_api
from pgaswatch_server.platform.models.access import Token

ROLES = ["read", "upload", "triage", "admin"]
# Every operation of the schema, with the least role that may call it and how far that must reach:
# a token for the right "machine" will do, or it must cover the "project" or the whole "server".
# "any machine" and "any project" let a token through that is for another.
RULES = {
    "get_health": None,
    "get_session": None,
    "sign_in": None,
    "sign_out": None,
    "start_openid": None,
    "finish_openid": None,
    "list_projects": None,
    **dict.fromkeys(
        """get_project list_commits list_branches get_run list_failures list_series get_series
        get_history get_scaling list_machines list_alerts get_alert list_alert_changes
        list_series_changes list_alert_events get_series_settings list_claims get_claim_history
        get_job list_jobs list_usage get_feed compare_commits search list_releases list_runs
        list_run_documents
        count_commits_outside
        list_commits_between list_breakdowns list_series_failures list_commit_names
        list_analysis_failures list_accuracy list_same_code_commits
        list_environment_changes list_results get_records get_badge""".split(),  # noqa: SIM905
        ("read", "any machine"),
    ),
    "list_stopped_series": ("read", "any machine"),
    "list_imported_runs": ("read", "any machine"),
    "list_series_units": ("read", "any machine"),
    "get_result_table": ("read", "any machine"),
    **dict.fromkeys(
        """count_alerts list_alert_failures list_series_settings list_notes list_indexes
        list_contributions get_report""".split(),  # noqa: SIM905
        ("read", "any machine"),
    ),
    "list_launches": ("read", "any machine"),
    "list_agents": ("read", "any machine"),
    "get_morning": ("read", "any machine"),
    "get_story": ("read", "any machine"),
    "list_unstable": ("read", "any machine"),
    "get_alert_machines": ("read", "any machine"),
    "list_corrections": ("read", "any machine"),
    "get_retraction": ("read", "any machine"),
    "retract_run": ("triage", "machine"),
    "restore_run": ("triage", "machine"),
    "retract_period": ("triage", "machine"),
    "list_join_offers": ("read", "any machine"),
    "join_series": ("triage", "machine"),
    "join_renamed": ("triage", "project"),
    "undo_correction": ("triage", "machine"),
    "delete_project": ("admin", "project"),
    "take_webhook": None,
    "get_forge": ("read", "any machine"),
    "list_pull_requests": ("read", "any machine"),
    "get_alert_pull_request": ("read", "any machine"),
    "open_alert_issue": ("triage", "machine"),
    "connect_forge": ("admin", "project"),
    "disconnect_forge": ("admin", "project"),
    "test_forge": ("admin", "project"),
    "get_metrics": ("read", "server"),
    "put_records": ("admin", "project"),
    "list_destinations": ("admin", "project"),
    "add_destination": ("admin", "project"),
    "remove_destination": ("admin", "project"),
    "upload_commits": ("upload", "any machine"),
    "upload_run": ("upload", "machine"),
    "upload_runs": ("upload", "machine"),
    "lease_job": ("upload", "machine"),
    "upload_finished_job": ("upload", "machine"),
    "get_job_profile": ("read", "any machine"),
    "get_job_report": ("read", "any machine"),
    "get_job_reproducer": ("upload", "machine"),
    "report_on_job": ("upload", "machine"),
    "reserve_commits": ("upload", "machine"),
    "triage_alert": ("triage", "machine"),
    "merge_alerts": ("triage", "machine"),
    "triage_alerts": ("triage", "machine"),
    "comment_on_alert": ("triage", "machine"),
    "unmerge_alert": ("triage", "machine"),
    "add_note": ("triage", "machine"),
    "remove_note": ("triage", "machine"),
    "split_alert": ("triage", "machine"),
    "configure_series": ("triage", "machine"),
    "create_job": ("triage", "machine"),
    "cancel_job": ("triage", "machine"),
    "confirm_alert": ("triage", "machine"),
    "configure_project": ("triage", "project"),
    "add_claim": ("triage", "project"),
    "remove_claim": ("triage", "project"),
    "issue_token": ("admin", "project"),
    "revoke_token": ("admin", "project"),
    "set_member": ("admin", "project"),
    "remove_member": ("admin", "project"),
    "list_tokens": ("admin", "any project"),
    "list_members": ("admin", "any project"),
    "create_project": ("admin", "server"),
}
ENOUGH_FOR = {
    "any project": {"server", "project", "other project"},
    "any machine": {"server", "project", "machine", "other machine"},
    "machine": {"server", "project", "machine"},
    "project": {"server", "project"},
    "server": {"server"},
}


def bearer(token):
    return {"Authorization": f"Bearer {token['token']}"}


def operations():
    return {
        operation["operationId"]: (method, path.removeprefix("/api/v1"))
        for path, methods in define_api().openapi()["paths"].items()
        for method, operation in methods.items()
    }


def things_of(project):
    """The id of one of each kind, and a body for each route that must read it to decide."""
    upload_step(project)
    run = project.upload(16, [result(1.12)])
    job = {"kind": "run", "project": project.name, "machine": "cluster-a", "head": "main"}
    member = {"email": "@example.com", "role": "read", "project": project.name}
    agent = {"machine": "cluster-a", "config": "default", "agent": "one"}
    slack = {"kind": "slack", "target": "http://127.0.0.1:1/"}
    before_any_run = {"start": "2020-01-01T00:00:00Z", "end": "2020-01-02T00:00:00Z"}
    retraction = project.api.post(f"/runs/{run['id']}/retraction", json={"reason": "a"})
    note = {"machine": "cluster-a", "at": "2026-01-01T00:00:00Z", "text": "rewired"}
    ids = {
        "notes": project.api.post(f"{project.route}/notes", json=note).json()["id"],
        "runs": run["id"],
        "corrections": retraction.json()["id"],
        "series": project.series()[0]["id"],
        "alerts": project.alerts()[0]["id"],
        "jobs": project.api.post("/jobs", json=job).json()["id"],
        "destinations": project.api.post(f"{project.route}/destinations", json=slack).json()["id"],
        "tokens": project.token("read")["id"],
        "members": project.api.post("/members", json=member).json()["id"],
    }
    bodies = {
        "create_project": {"name": f"new-{project.name}"},
        "upload_run": run,
        "upload_runs": {"runs": [run]},
        "upload_commits": {"branch": "main", "head": sha(0), "commits": [commit(0)]},
        "create_job": job,
        "add_note": note | {"text": "again"},
        "triage_alerts": {"alerts": [{"id": ids["alerts"]}]},
        "join_renamed": {"field": "machine", "old": "cluster-c", "new": "cluster-a"},
        "retract_period": {"machine": "cluster-a", "reason": "a", **before_any_run},
        "lease_job": agent,
        "upload_finished_job": {
            "key": str(uuid4()),
            "request": job,
            "result": {"verdict": "measured", "summary": "a", "head": sha(0)},
        },
        "reserve_commits": agent | {"commits": []},
        "issue_token": {"name": "walk", "role": "read", "project": project.name},
        "set_member": member,
    }
    return ids, bodies


def test_every_route_admits_exactly_the_roles_that_it_should(service, api, project, stranger):
    assert operations().keys() == RULES.keys()
    ids, bodies = things_of(project)
    # From the narrowest, so that a DELETE is refused to all others before it succeeds.
    scopes = {
        "other project": {"project": Project(service, api).name},
        "other machine": {"machine": "cluster-b"},
        "machine": {"machine": "cluster-a"},
        "project": {},
        "server": {"project": None},
    }
    callers = {
        (role, scope): bearer(project.token(role, **limits))
        for scope, limits in scopes.items()
        for role in ROLES
        if "machine" not in limits or role in ("upload", "triage")
    }

    wrong = []
    for name, (method, path) in operations().items():
        if RULES[name] is None:
            continue
        least, reach = RULES[name]
        address = path.format(name=project.name, id=ids.get(path.split("/")[1]), claim="a")
        body = None if method == "get" else bodies.get(name, {})
        for headers in ({}, {"Authorization": "Bearer guessed"}):
            status = stranger.request(method, address, json=body, headers=headers).status_code
            wrong += [(name, "stranger", status)] * (status != 401)
        for (role, scope), headers in callers.items():
            status = stranger.request(method, address, json=body, headers=headers).status_code
            may = ROLES.index(role) >= ROLES.index(least) and scope in ENOUGH_FOR[reach]
            as_expected = status not in (401, 403) and status < 500 if may else status == 403
            wrong += [(name, role, scope, status)] * (not as_expected)
    assert wrong == []


def test_a_project_is_private_unless_it_is_made_public(service, api):
    Client(service.url, service.token).create_project(by_client := uuid4().hex, "main")
    names = [Project(service, api).name, by_client, Project(service, api, private=False).name]

    assert [api.get(f"/projects/{name}").json()["private"] for name in names] == [True, True, False]


@pytest.mark.parametrize(
    "route", ["", "/badge.svg", "/feed.atom", "/search?q=a", "/alerts?limit=0"]
)
def test_a_stranger_cannot_tell_a_private_project_from_none(project, stranger, route):
    private, absent = (stranger.get(f"/projects/{name}{route}") for name in (project.name, "none"))

    assert private.status_code == absent.status_code == 401
    assert private.text.replace(project.name, "none") == absent.text


def test_a_stranger_reads_a_project_until_it_is_private(project, stranger):
    project.patch(project.route, private=False)
    project.upload(0, [result()])
    series_id = project.series()[0]["id"]
    # Each of these spellings reaches the same series.
    routes = [
        project.route,
        *(f"/series/{spelling}" for spelling in (series_id, f"+{series_id}.0")),
    ]

    def visible(**headers):
        listed = stranger.get("/projects", params={"limit": 10_000}, **headers).json()["items"]
        statuses = {stranger.get(route, **headers).status_code for route in routes}
        return project.name in [listed_project["name"] for listed_project in listed], statuses

    assert visible() == visible(headers={"Authorization": "Bearer stale"}) == (True, {200})
    assert stranger.patch(project.route, json={}).status_code == 401
    triage = bearer(project.token("triage"))
    assert stranger.patch(project.route, json={"private": True}, headers=triage).status_code == 403
    project.patch(project.route, private=True)
    assert visible() == (False, {401})
    assert visible(headers=triage) == (True, {200})


def test_a_token_is_stored_hashed_and_ends_when_revoked_or_expired(project, api, stranger, engine):
    revoked, expired = project.token("upload"), project.token("upload")

    def upload(token):
        return stranger.post("/runs", json=project.run(0, [result()]), headers=bearer(token))

    assert upload(revoked).status_code == upload(expired).status_code == 201
    api.delete(f"/tokens/{revoked['id']}").raise_for_status()
    with engine.begin() as connection:
        past = datetime(2020, 1, 2, tzinfo=timezone.utc)
        connection.execute(update(Token).filter_by(id=expired["id"]).values(expires_at=past))
        stored = repr(connection.execute(select(Token.__table__)).all())

    assert "was revoked" in upload(revoked).json()["detail"]
    assert "expired on 2020-01-02" in upload(expired).json()["detail"]
    assert upload(revoked).status_code == upload(expired).status_code == 401
    assert revoked["token"][4:] not in stored + api.get("/tokens").text
    assert project.token("upload", name=revoked["name"])["token"] != revoked["token"]


def test_a_project_admin_sees_and_makes_only_its_own_tokens(service, api, project, stranger):
    own, other = project.token("admin"), Project(service, api).token("read")
    stranger.headers.update(bearer(own))

    assert [token["id"] for token in stranger.get("/tokens").json()["items"]] == [own["id"]]
    for wider in (None, other["project"]):
        new = {"name": "wider", "role": "admin", "project": wider}
        assert stranger.post("/tokens", json=new).status_code == 403
    assert stranger.delete("/tokens/1").status_code == 403


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"role": "root"}, "role"),
        ({"project": "unheard-of"}, "project"),
        ({"role": "admin", "machine": "cluster-a"}, "machine"),
        ({"project": None, "machine": "cluster-a"}, "machine"),
        ({"expires_at": "2020-01-01T00:00:00Z"}, "expires_at"),
    ],
)
def test_an_invalid_token_is_not_issued(project, api, fault, field):
    new = {"name": uuid4().hex, "role": "upload", "project": project.name} | fault

    response = api.post("/tokens", json=new)

    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)


def test_a_runner_with_an_upload_token_learns_that_its_project_exists(service, project):
    client = Client(service.url, project.token("upload", machine="cluster-a")["token"])

    assert client.create_project(project.name, "main") is False


def test_a_project_threshold_holds_for_series_without_their_own(project):
    upload_step(project)
    project.patch(project.route, smallest_change=0.2)
    assert project.alerts() == project.series(tuned=True) == []

    project.patch(f"/series/{project.series()[0]['id']}/settings", smallest_change=0.1)
    assert len(project.alerts()) == len(project.series(tuned=True)) == 1
