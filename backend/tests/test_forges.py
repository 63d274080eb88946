"""The service on a real Gitea, with the test playing the agents."""

import html
import re
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from backend.tests.generated import commit, noisy, result, upload_step
from backend.tests.hosted import Hosted
from backend.tests.local_servers import rest_server
from backend.tests.test_jobs import finish, lease, post, report
from backend.tests.waiting import eventually

MARKUP = "@stranger #1 !1 <b>b</b> [a](http://x.invalid) http://x.invalid me@x.invalid"


@pytest.fixture
def hosted(gitea, tmp_path, project):
    yield Hosted(gitea, tmp_path / "checkout")
    project.api.delete(f"{project.route}/forge")


@pytest.fixture
def connected(hosted, project):
    hosted.connect(project.api, project.name, publishes_figures=True)
    return hosted


def take(project, *agent, **changes):
    return lease(project, *agent, builds_pull_requests=True, **changes)


def end(project, job, verdict="regression", agent="one", metric="put_latency"):
    row = {"series": {"benchmark": "rma", "metric": metric}, "unit": "s", "better": "lower"}
    row |= {"verdict": verdict, "base": 1.0, "head": 1.5, "slowdown": 0.5}
    outcome = {"verdict": verdict, "summary": f"{metric} is {verdict}.", "comparisons": [row]}
    report(project, job, agent, state="done", result=outcome | {"head": job["request"]["head"]})


def jobs(project):
    return project.items(f"{project.route}/jobs")[::-1]


def test_one_comment_follows_a_request_from_waiting_to_its_verdict(connected, project, gitea):
    # More than a page of them.
    *_, (number, head) = [connected.propose(name, {name: "1"}) for name in "abc"]
    connected.say(number, "> /perf")
    connected.say(number, "/perf", by="stranger")
    connected.poll()
    assert (connected.answers(number), take(project, "none", config="none")) == ([], None)
    assert lease(project, "none", config="none") is None

    connected.call("PUT", "collaborators/stranger", permission="write")
    connected.say(number, "/perf gups ranks=64\r\nThanks.")
    connected.poll()
    assert "agent.pull" in connected.answer(number)
    assert lease(project) is None
    job = take(project)
    asked = {"head": head, "base": "main", "pull_request": number, "ranks": [64]}
    assert job["request"].items() >= (asked | {"families": ["gups"]}).items()
    connected.say(number, "/perf gups ranks=64")
    connected.poll()
    assert connected.answer(number).startswith("**Running.**")

    late = take(project, "late", config="late")
    end(project, late, "unchanged", "late")
    assert lease(project, "late", config="late") is None
    end(project, job, metric=MARKUP)
    connected.poll()
    text = connected.answer(number)
    assert "1.5× slower" in text
    assert connected.statuses(head)[-2:] == ["pending", "failure"]
    assert [each["created_by"] for each in jobs(project)] == ["maintainer"] * 2
    page = gitea.http.get(f"{gitea.url}/{connected.name}/pulls/{number}").text
    comments = re.findall(r'(?s)class="render-content.*?class="raw-content', page)
    [shown] = [each for each in comments if "<table>" in each]
    assert MARKUP in html.unescape(shown).replace("\u200b", "")
    links = set(re.findall(r'href="([^"]*)"', shown))
    assert {link for link in links if "/commit/" not in link} == {
        f"{project.service.url}{project.route}/jobs/{each['id']}" for each in (job, late)
    }
    listed = project.items(f"{project.route}/pull-requests")
    verdicts = [[job["verdict"] for job in each["jobs"]] for each in listed]
    assert verdicts == [["regression", "unchanged"], [], []]

    # A narrower request hides no regression, and a deleted comment comes back with news.
    connected.call("DELETE", f"issues/comments/{connected.answers(number)[0]['id']}")
    connected.say(number, "/perf halo")
    connected.poll()
    end(project, take(project), "improvement")
    connected.say(number, "/perf ranks=many")
    connected.poll()
    assert connected.statuses(head)[-1] == "failure"
    assert re.search(
        "regression.*counts, such as.*improvement", connected.answer(number), re.DOTALL
    )


@contextmanager
def unreliable(gitea):
    """A proxy. While `fault(method, path)` gives an answer, that replaces Gitea's."""
    state = SimpleNamespace(fault=lambda *_: None, requests=0)

    def answer(method, path, headers, body):
        state.requests += 1
        own = {name: headers[name] for name in ("Authorization", "Content-Type") if name in headers}
        real = http.request(method, path, content=body, headers=own)
        links = {name: value for name, value in real.headers.items() if name == "link"}
        return state.fault(method, path) or (real.status_code, real.json(), links)

    with httpx.Client(base_url=gitea.url, trust_env=False) as http, rest_server(answer) as url:
        state.url = url
        yield state


def test_an_outage_loses_no_request_and_a_later_push_is_not_run(hosted, project, gitea):
    kept, asked = hosted.propose("a", {"a": "1"})
    hosted.say(kept, "/perf before_connecting")
    next_second = int(time.time()) + 1
    forced, _ = hosted.propose("b", {"b": "1"})
    eventually(lambda: time.time() > next_second)
    take(project)
    with unreliable(gitea) as proxy:
        hosted.connect(project.api, project.name, url=proxy.url)
        proxy.fault = lambda *_: (429, {"message": "slow down"}, {"Retry-After": "3000"})
        eventually(lambda: hosted.ring() and hosted.connection()["last_error"])
        seen = proxy.requests
        for number in (kept, forced):
            hosted.say(number, "/perf")
        hosted.wait_for_push(kept, newer := hosted.commit("a", {"a": "2"}))
        hosted.wait_for_push(forced, hosted.commit("b", {"b": "2"}, onto="main"))
        hosted.ring()
        project.service.wait_until_analysed()
        assert (proxy.requests, jobs(project)) == (seen, [])

        # Gitea stores the comment, and its answer is lost.
        proxy.fault = lambda method, path: method == "POST" and "comments" in path and (502, {}, {})
        post(project, f"{hosted.route}/test")
        eventually(lambda: "502" in (hosted.connection()["last_error"] or ""))
        proxy.fault = lambda *_: None
        post(project, f"{hosted.route}/test")
        hosted.poll()

        assert [(job["head"], job["families"]) for job in jobs(project)] == [(asked, None)]
        assert "no longer the head" in hosted.answer(kept)
        assert "does not tell which commit" in hosted.answer(forced)
        hosted.say(kept, f"/perf commit={newer}")
        hosted.poll()
        assert [job["state"] for job in jobs(project)] == ["cancelled", "queued"]
        assert (hosted.statuses(asked)[-1], hosted.statuses(newer)) == ("error", ["pending"])

        end(project, take(project))
        hosted.say(kept, "/perf rma")
        hosted.poll()
        assert "figures are not posted" in hosted.answer(kept)
        posted = hosted.answer(kept) + str(hosted.call("GET", f"commits/{newer}/status"))
        assert not re.search("put.{1,2}latency|1.5×|cluster-a", posted)

        hosted.call("PATCH", f"pulls/{kept}", state="closed")
        hosted.poll()
        assert jobs(project)[-1]["status"] == "the pull request was closed"
        assert [each["number"] for each in project.items(f"{project.route}/pull-requests")] == [2]


def test_a_merged_regression_is_reported_once_and_then_its_fix(connected, project):
    number, _ = connected.propose("slow", {"a": "1"})
    merge = connected.merge(number)
    line = [commit(index) for index in range(26)]
    line[12] |= {"hash": merge, "subject": MARKUP}
    line[13]["parents"] = [merge]
    project.push(line)

    def measure(indexes):
        for index in indexes:
            value = noisy(1.12 if 12 <= index < 20 else 1.0, index)
            project.upload(line[index], [result(value)], started_at=line[index]["committed_at"])

    measure([*range(10), *range(14, 20)])
    finish(project, lease(project), "regression")
    connected.poll()
    assert connected.answers(number) == []

    finish(project, lease(project), "found", good_commit=line[11]["hash"], bad_commit=merge)
    [alert] = project.alerts()
    connected.poll()
    text = connected.answer(number)
    assert f"A bisection ended at {merge[:12]}" in text
    assert f"--exact {line[11]['hash'][:12]} {merge[:12]}" in text
    assert "@stranger" not in text
    assert project.api.get(f"/alerts/{alert['id']}/pull-request").json()["number"] == number

    ticket = post(project, f"/alerts/{alert['id']}/issue")["ticket"]
    post(project, f"/alerts/{alert['id']}/issue", status=409)
    project.patch(f"/alerts/{alert['id']}", ticket="")
    assert post(project, f"/alerts/{alert['id']}/issue")["ticket"] == ticket
    [issue] = connected.call("GET", "issues?type=issues")
    assert (issue["html_url"], "12% slower" in issue["body"]) == (ticket, True)

    connected.call("DELETE", f"issues/comments/{connected.answers(number)[0]['id']}")
    measure(range(20, 26))
    assert project.alerts(state="fixed")
    connected.poll()
    connected.poll()
    assert f"recovered at {line[20]['hash'][:12]}" in connected.answer(number)


def test_only_a_working_token_is_stored_and_it_is_never_shown(hosted, project, gitea, stranger):
    new = {"kind": "gitea", "url": gitea.url, "repository": hosted.name}
    new["token"] = token = gitea.tokens["robot"]
    route = f"{project.route}/forge"

    def fault(**changes):
        answer = project.api.put(route, json=new | changes)
        assert token not in answer.text
        return answer.json()["detail"]

    assert fault(token="wrong").startswith("token: 127.0.0.1 answered 401")
    assert "lacks administrator access" in fault(token=gitea.tokens["stranger"])
    assert "one word" in fault(token=f"{token}\nHeader: x")
    assert fault(repository="maintainer/absent").startswith("repository: ")
    assert "OWNER/NAME" in fault(repository="maintainer/../../admin")
    assert "no user, password" in fault(url=gitea.url.replace("//", f"//robot:{token}@"))
    assert "404" in fault(kind="gitlab")
    assert project.api.get(route).json() is None

    hosted.connect(project.api, project.name)
    assert fault(token=None, url=f"{gitea.url}/other").startswith("token: is needed")
    hosted.connect(project.api, project.name, token=None)
    assert (hosted.ring().status_code, hosted.ring("guessed").status_code) == (204, 401)
    upload_step(project)
    assert (
        "no admin has chosen"
        in (post(project, f"/alerts/{project.alerts()[0]['id']}/issue", status=409)["detail"])
    )
    shown = [project.api.get(each).text for each in (route, f"{project.route}/records")]
    shown += [log.read_text() for log in (project.service.data / "logs").iterdir()]
    assert not any(secret in text for secret in (token, hosted.secret) for text in shown)

    project.patch(project.route, private=False)
    assert stranger.get(route).json()["repository"] == hosted.name
    hosted.call("PATCH", "", private=True)
    hosted.poll()
    assert stranger.get(route).json() is None
    project.api.delete(project.route, params={"confirm": project.name}).raise_for_status()


def test_the_api_cannot_queue_a_pull_requests_job(project):
    job = {"kind": "compare", "project": project.name, "machine": "cluster-a", "pull_request": 1}

    refusal = post(project, "/jobs", job | {"base": "main", "head": "abcdef0"}, 422)

    assert refusal["errors"][0]["field"] == "pull_request"
