"""GitHub and GitLab as scripted servers on loopback, and the texts that every forge gets."""

import json
import re
from contextlib import ExitStack
from datetime import datetime, timezone
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.local_servers import rest_server
from pgaswatch.client.forges import FORGES
from pgaswatch.client.forges.api import ForgeRefusedError, ForgeUnavailableError
from pgaswatch.client.forges.forge import Account, Status
from pgaswatch.client.forges.texts import is_marked, marked
from pgaswatch.errors import InputError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.gate.ci_job import CiJob
from pgaswatch.measuring.gate.comments import Measurement, comment_on

OLD, NEW, TOKEN = "a" * 40, "b" * 40, "the-token"
EARLY, ASKED, LATE = (f"2026-03-01T10:00:0{second}Z" for second in (0, 1, 2))
SINCE = datetime(2026, 3, 1, tzinfo=timezone.utc)
HUB, LAB = "/api/v3/repos/lab/runtime", "/api/v4/projects/lab%2Fruntime"


@pytest.fixture
def scripted():
    """`answers` has a document, or a status, document and headers, for each "METHOD PATH"."""

    def start(kind, answers):
        def answer(method, target, headers, body):
            url = urlsplit(target)
            query = dict(parse_qsl(url.query))
            forge.requests.append((method, url.path, query, json.loads(body or "null")))
            assert headers["Authorization"] == f"Bearer {TOKEN}"
            page = f"?page={query['page']}" if "page" in query else ""
            found = answers.get(f"{method} {url.path}{page}", (404, {"message": "Not Found"}, {}))
            return found if isinstance(found, tuple) else (200, found, {})

        url = stack.enter_context(rest_server(answer))
        forge = stack.enter_context(FORGES[kind](url, "lab/runtime", TOKEN))
        forge.requests = []
        return forge

    with ExitStack() as stack:
        yield start


def writes(forge):
    return [(method, path, body) for method, path, _, body in forge.requests if method != "GET"]


def with_another_page(items):
    return 200, items, {"Link": '<http://127.0.0.1:1/elsewhere?page=2>; rel="next"'}


def test_github(scripted):
    pull = {"number": 3, "title": "a", "user": None, "html_url": "http://127.0.0.1/3"}
    pull |= {"state": "open", "updated_at": LATE, "merged_at": None}
    pull["head"] = {"sha": NEW, "ref": "slow", "repo": {"full_name": "fork/runtime"}}
    pull["base"] = {"ref": "main", "repo": {"full_name": "Lab/Runtime"}}
    upstream = {"ref": "main", "repo": {"full_name": "upstream/runtime"}}
    said = {"body": marked("old", "perf"), "created_at": ASKED}
    comments = f"{HUB}/issues/3/comments"
    github = scripted(
        "github",
        {
            "GET /api/v3/user": (403, {"message": "Resource not accessible by integration"}, {}),
            "GET /api/v3/users/github-actions[bot]": {"id": 9},
            f"GET {HUB}": {
                "private": True,
                "visibility": "internal",
                "permissions": {"push": True},
            },
            f"GET {HUB}/pulls": [pull],
            f"GET {HUB}/pulls/3": pull,
            f"GET {comments}": with_another_page([said | {"id": 1, "user": None}]),
            f"GET {comments}?page=2": [said | {"id": 2, "user": {"id": 9, "login": "bot"}}],
            "GET /api/v3/repos/fork/runtime/activity": [
                {"timestamp": ASKED, "after": NEW, "activity_type": "force_push"},
                {"timestamp": EARLY, "after": OLD, "activity_type": "branch_creation"},
            ],
            f"GET {HUB}/collaborators/writer/permission": {"permission": "write"},
            f"GET {HUB}/collaborators/reader/permission": {"permission": "read"},
            f"GET {HUB}/commits/{NEW}/pulls": [
                pull,
                pull | {"number": 4, "merged_at": LATE},
                pull | {"number": 5, "merged_at": ASKED},
                pull | {"number": 6, "merged_at": EARLY, "base": upstream},
            ],
            f"GET {HUB}/issues": [],
            f"POST {HUB}/issues": {"html_url": "http://127.0.0.1/7"},
            f"POST {comments}": {},
            f"PATCH {HUB}/issues/comments/2": {},
            f"POST {HUB}/statuses/{NEW}": {},
        },
    )

    assert github.access().model_dump() == {"is_public": True, "lacks": None}
    [found] = github.open_pull_requests()
    assert (github.pull_request(3), github.pull_request(4)) == (found, None)
    assert github.head_before(found, next(github.comments(3))) == OLD
    names = ("writer", "reader", "absent")
    assert [github.may_write(Account(id=1, name=name)) for name in names] == [True, False, False]
    assert (github.merged_with(NEW).number, github.merged_with(OLD)) == (5, None)
    for topic, text in [("perf", "old"), ("perf", "new"), ("fix", "new")]:
        github.keep_comment(3, topic, text)
    github.set_status(3, NEW, "pgaswatch", Status("failure", "🐌" + "x" * 200))
    assert github.keep_issue("alert", "Slower", "text", SINCE) == "http://127.0.0.1/7"
    status = {"state": "failure", "context": "pgaswatch", "description": "x" * 139 + "…"}
    assert writes(github) == [
        ("PATCH", f"{HUB}/issues/comments/2", {"body": marked("new", "perf")}),
        ("POST", comments, {"body": marked("new", "fix")}),
        ("POST", f"{HUB}/statuses/{NEW}", status),
        ("POST", f"{HUB}/issues", {"title": "Slower", "body": marked("text", "alert")}),
    ]


@pytest.mark.parametrize(
    ("url", "api"),
    [
        ("https://github.com", "https://api.github.com"),
        ("https://lab.ghe.com", "https://api.lab.ghe.com"),
        ("https://github.com.example.org", "https://github.com.example.org/api/v3"),
    ],
)
def test_githubs_api_has_a_host_of_its_own_unless_it_is_self_hosted(url, api):
    assert FORGES["github"].api_url(url) == api


def test_gitlab(scripted):
    robot, request = {"id": 9, "username": "robot"}, f"{LAB}/merge_requests/3"
    pull = {"iid": 3, "title": "a", "author": robot, "web_url": "http://127.0.0.1/3", "sha": NEW}
    pull |= {"source_branch": "slow", "target_branch": "main", "state": "opened"}
    pull |= {"updated_at": LATE, "merged_at": None, "source_project_id": 1, "target_project_id": 1}
    note = {"author": robot, "body": marked("old", "perf"), "created_at": ASKED}
    twice = {"message": "Cannot transition status via :enqueue from :pending"}
    gitlab = scripted(
        "gitlab",
        {
            "GET /api/v4/user": robot,
            f"GET {LAB}": {"visibility": "internal"},
            f"GET {LAB}/members/all/9": {"access_level": 30, "state": "active"},
            f"GET {LAB}/members/all/1": {"access_level": 20, "state": "active"},
            f"GET {LAB}/members/all/2": {"access_level": 40, "state": "blocked"},
            f"GET {LAB}/merge_requests": with_another_page([pull | {"sha": None}]),
            f"GET {LAB}/merge_requests?page=2": [pull],
            f"GET {request}": pull,
            f"GET {request}/notes": [note | {"id": n, "system": n == 1} for n in (1, 2)],
            f"GET {request}/versions": [
                {"id": 2, "head_commit_sha": NEW, "created_at": "2026-03-01T10:00:01.500Z"},
                {"id": 1, "head_commit_sha": OLD, "created_at": EARLY},
            ],
            f"GET {LAB}/repository/commits/{NEW}/merge_requests": [pull | {"merged_at": LATE}],
            f"GET {LAB}/issues": [{"web_url": "http://127.0.0.1/6", "description": None}],
            f"POST {LAB}/issues": {"web_url": "http://127.0.0.1/7", "description": ""},
            f"POST {request}/notes": {},
            f"PUT {request}/notes/2": {},
            f"POST {LAB}/statuses/{NEW}": (400, twice, {}),
        },
    )

    assert gitlab.access().model_dump() == {"is_public": True, "lacks": None}
    assert not any(gitlab.may_write(Account(id=number, name="a")) for number in (1, 2, 3))
    [found] = gitlab.open_pull_requests()
    assert gitlab.pull_request(3) == found
    assert gitlab.head_before(found, next(gitlab.comments(3))) == OLD
    assert (gitlab.merged_with(NEW).number, gitlab.merged_with(OLD)) == (3, None)
    gitlab.keep_comment(3, "perf", "/merge")
    gitlab.keep_comment(3, "fix", "new")
    gitlab.set_status(3, NEW, "pgaswatch", Status("pending", "Running."))
    with pytest.raises(ForgeRefusedError):
        gitlab.set_status(3, NEW, "pgaswatch", Status("error", "a", "http://127.0.0.1/"))
    assert gitlab.keep_issue("alert", "Slower", "text", SINCE) == "http://127.0.0.1/7"
    status = {"state": "pending", "ref": "slow", "name": "pgaswatch", "description": "Running."}
    failed = status | {"state": "failed", "description": "a", "target_url": "http://127.0.0.1/"}
    assert writes(gitlab) == [
        ("PUT", f"{request}/notes/2", {"body": marked("\u200b/merge", "perf")}),
        ("POST", f"{request}/notes", {"body": marked("new", "fix")}),
        ("POST", f"{LAB}/statuses/{NEW}", status),
        ("POST", f"{LAB}/statuses/{NEW}", failed),
        ("POST", f"{LAB}/issues", {"title": "Slower", "description": marked("text", "alert")}),
    ]
    pipeline, own_ref = {"id": 5, "project_id": 1, "ref": "a"}, "refs/merge-requests/3/head"
    for changes, place in [
        ({"source_project_id": 2}, (own_ref, None)),
        ({"head_pipeline": pipeline | {"sha": OLD}}, (own_ref, None)),
        ({"head_pipeline": pipeline | {"sha": NEW}}, ("a", 5)),
    ]:
        pull.update(changes)
        gitlab.set_status(3, NEW, "pgaswatch", Status("pending", "Running."))
        sent = writes(gitlab)[-1][2]
        assert (sent["ref"], sent.get("pipeline_id")) == place
    assert gitlab.is_signed({"X-Gitlab-Token": "secret"}, b"", "secret")
    assert not gitlab.is_signed({"X-Gitlab-Token": "sécret"}, b"", "secret")


@pytest.mark.parametrize(
    ("status", "message", "headers", "seconds"),
    [
        (429, "", {"Retry-After": "90"}, 90),
        (403, "", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(2**40)}, 3_600),
        (403, "You have exceeded a secondary rate limit", {}, 60),
        (503, "", {}, 0),
        (403, "", {"X-RateLimit-Remaining": "7", "X-RateLimit-Reset": "1"}, None),
        (301, "", {"Location": "http://127.0.0.1:1/"}, None),
    ],
)
def test_a_limit_or_an_outage_is_told_from_a_refusal(scripted, status, message, headers, seconds):
    github = scripted(
        "github", {f"GET {HUB}": (status, {"message": f"{message} {TOKEN}"}, headers)}
    )

    with pytest.raises(ForgeRefusedError if seconds is None else ForgeUnavailableError) as failure:
        github.access()

    assert getattr(failure.value, "seconds", None) == seconds
    assert TOKEN not in str(failure.value)


def measured(metric, count=1):
    row = {"series": {"benchmark": "rma", "metric": metric}, "unit": "s", "better": "lower"}
    rows = [row | {"verdict": "regression", "slowdown": 0.5}] * count
    result = JobResult(verdict="regression", summary=f"{metric}.", head=NEW, comparisons=rows)
    return Measurement(metric, "done", result=result, url="http://127.0.0.1/jobs/1")


def test_a_long_comment_keeps_every_verdict_and_its_mark():
    machines = [measured("a" * 150, 1_000), measured("second")]

    body = marked(comment_on(NEW, machines, has_figures=True), "perf")

    assert 50_000 < len(body) < 65_536
    assert "**second.**" in body
    assert body.count("<details>") == body.count("</details>") == 1
    assert is_marked(body, "perf")


@given(
    st.lists(st.sampled_from([*"@#!%<>[]()`\\|/\n _a1", "://", "www."]), min_size=1, max_size=30)
)
def test_a_name_brings_no_markup_into_a_comment(pieces):
    measurement = measured("".join(pieces))

    text = comment_on(NEW, [measurement], has_figures=True).partition(" [Details]")[0]

    assert not re.search(r"(?m)[@#%]\w|!\d|://|(?<![aw1])www\.|^/", text.replace("\\", ""))
    assert not re.search(r"[<\[`]", re.sub(r"\\.", "", text))


@pytest.mark.parametrize(("source", "checked_out"), [("", NEW), (NEW, "c" * 40)])
def test_a_gitlab_job_names_the_merge_requests_own_head(monkeypatch, source, checked_out):
    variables = {"SERVER_URL": "http://127.0.0.1", "COMMIT_SHA": checked_out}
    of_request = {"IID": "3", "PROJECT_PATH": "lab/group/runtime", "DIFF_BASE_SHA": OLD}
    of_request |= {"SOURCE_BRANCH_SHA": source}
    variables |= {f"MERGE_REQUEST_{name}": value for name, value in of_request.items()}
    for name, value in variables.items():
        monkeypatch.setenv(f"CI_{name}", value)

    job = CiJob.from_environment()

    assert (job.forge, job.number, job.head, job.target) == ("gitlab", 3, NEW, OLD)


def test_a_job_without_a_pull_request_is_an_error(monkeypatch, tmp_path):
    (tmp_path / "event.json").write_text('{"ref": "refs/heads/main"}')
    monkeypatch.delenv("CI_MERGE_REQUEST_IID", raising=False)
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))

    with pytest.raises(InputError, match="runs for another event"):
        CiJob.from_environment()
