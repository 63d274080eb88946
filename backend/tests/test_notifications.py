"""Mail, webhooks and the feed, against servers that the tests start."""

import json
import re
from datetime import UTC, datetime
from email import message_from_bytes, policy
from xml.etree import ElementTree

import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import update
from standardwebhooks import Webhook

from backend.tests.generated import commit, level, noisy, result, upload_step
from backend.tests.local_servers import http_server
from backend.tests.test_jobs import lease
from backend.tests.waiting import eventually
from pgaswatch_server.platform.models.notifications import Destination

SUBJECT = "@all [x](https://a.invalid) *y* <!channel> & <b>\r\nBcc: x@example.org\x1b"


def add(project, **fields):
    return project.api.post(f"{project.route}/destinations", json=fields).raise_for_status().json()


def regress(project, **changes):
    for number in range(16):
        results = [result(noisy(level(number), number))]
        project.upload(commit(number, subject=SUBJECT), results, **changes)


def once_delivered(project, condition):
    """Each look wakes the worker, as the poll would."""
    return eventually(lambda: project.push([commit(0)], branch="other") or condition())


@pytest.fixture
def inbox(neighbours):
    class Keeper(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.append(
                (envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.SMTP))
            )
            return "250 OK"

        async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
            if address.startswith("nobody@"):
                return "550 No such user"
            envelope.rcpt_tos.append(address)
            return "250 OK"

    keeper = Keeper()
    server = Controller(keeper, hostname="127.0.0.1", port=neighbours["smtp"])
    server.start()
    yield keeper
    server.stop()


def test_each_destination_hears_once_of_each_new_alert_and_a_failure_is_retried(project, inbox):
    upload_step(project)
    [old] = project.alerts()
    calls = {"/slack": [], "/signed": []}

    def answer(path, headers, body):
        calls[path].append((dict(headers), body))
        return (500 if path == "/signed" and len(calls[path]) == 1 else 200), {}

    with http_server(answer) as url:
        add(project, kind="email", target="team@example.org")
        add(project, kind="slack", target=f"{url}/slack")
        secret = add(project, kind="webhook", target=f"{url}/signed")["secret"]
        upload_step(project, range(16, 20))
        project.measure(range(16), lambda n: [result(noisy(level(n), n))], machine="cluster-b")
        once_delivered(project, lambda: len(calls["/signed"]) == 2)
        [new] = [alert for alert in project.alerts() if alert["id"] != old["id"]]
        listed = once_delivered(project, lambda: all_sent(project))

    (failed, _), (headers, body) = calls["/signed"]
    assert failed["webhook-id"] == headers["webhook-id"]
    assert [alert["id"] for alert in Webhook(secret).verify(body, headers)["alerts"]] == [new["id"]]
    assert (len(calls["/slack"]), len(inbox)) == (1, 1)
    assert f"/alerts/{new['id']}" in inbox[0][1].get_content()
    assert [destination["target"] for destination in listed] == [
        "team@example.org",
        "127.0.0.1",
        "127.0.0.1",
    ]


def all_sent(project):
    listed = project.items(f"{project.route}/destinations")
    return (
        all(destination["last_sent_at"] and not destination["last_error"] for destination in listed)
        and listed
    )


def test_a_commits_subject_stays_text(project, inbox, api):
    posts = []
    with http_server(lambda path, headers, body: (200, posts.append(json.loads(body)))) as url:
        add(project, kind="slack", target=url)
        add(project, kind="email", target="team@example.org")
        regress(project)
        once_delivered(project, lambda: all_sent(project))

    markdown, plain = posts[0]["text"], posts[0]["blocks"][0]["text"]
    assert (plain["type"], "*y*" in plain["text"]) == ("plain_text", True)
    assert not re.search(r"(?<!\\)[*\[]", markdown)
    for text in (markdown, plain["text"]):
        assert "&lt;" in text
        assert not re.search(r"@\w|https://a|<!", text)
    [(recipients, mail)] = inbox
    assert (recipients, mail["Bcc"]) == (["team@example.org"], None)
    [title] = ElementTree.fromstring(api.get(f"{project.route}/feed.atom").content).findall(
        "{*}entry/{*}title"
    )
    assert "<!channel> & <b>" in title.text


def test_a_digest_gathers_the_days_alerts(project, inbox, engine):
    hour = (datetime.now(UTC).hour + 12) % 24
    added = add(project, kind="email", target="team@example.org", digest_hour=hour)
    regress(project)
    regress(project, machine="cluster-b")
    assert (len(project.alerts()), inbox) == (2, [])

    with engine.begin() as connection:
        connection.execute(update(Destination).filter_by(id=added["id"]).values(not_before="now"))
    once_delivered(project, lambda: all_sent(project))

    assert [mail["Subject"] for _, mail in inbox] == [f"[{project.name}] 2 new alerts"]


def test_where_an_agent_works_the_message_waits_for_its_re_run(project, inbox, api):
    for machine in ("cluster-a", "cluster-b"):
        job = {"kind": "run", "project": project.name, "machine": machine, "head": "main"}
        queued = api.post("/jobs", json=job).raise_for_status().json()
    api.post(f"/jobs/{queued['id']}/cancel").raise_for_status()
    lease(project)
    add(project, kind="email", target="team@example.org")
    regress(project)
    regress(project, machine="cluster-b")

    once_delivered(project, lambda: all_sent(project))

    [without_agent] = [alert["id"] for alert in project.alerts() if alert["machine"] == "cluster-b"]
    assert [mail.get_content().split()[-1].rpartition("/")[2] for _, mail in inbox] == [
        str(without_agent)
    ]
    [destination] = project.items(f"{project.route}/destinations")
    assert [held["reason"] for held in destination["held"]] == ["waits for a re-run on cluster-a"]


@pytest.mark.parametrize(
    ("kind", "target"),
    [("email", "a@example.org\nBcc: b@example.org"), ("slack", "file:///x"), ("webhook", "x")],
)
def test_a_target_must_suit_its_kind(project, api, kind, target):
    answer = api.post(f"{project.route}/destinations", json={"kind": kind, "target": target})

    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, "target")


def test_an_address_that_is_added_twice_is_one_destination(project):
    add(project, kind="email", target="team@example.org")
    add(project, kind="email", target="Team@example.org", lowest_priority="high")

    listed = project.items(f"{project.route}/destinations")

    assert [destination["lowest_priority"] for destination in listed] == ["high"]


def test_a_refused_address_is_reported_in_words(project, inbox):
    add(project, kind="email", target="nobody@example.org")
    upload_step(project)
    project.alerts()

    def last_error():
        return project.items(f"{project.route}/destinations")[0]["last_error"]

    assert once_delivered(project, last_error) == "the mail server answered 550 No such user"


def test_a_regression_on_the_night_of_an_upgrade_is_sent_with_an_unknown_cause(project):
    causes = []

    def answer(path, headers, body):
        causes.extend(alert["cause"] for alert in json.loads(body)["alerts"])
        return 200, {}

    with http_server(answer) as url:
        add(project, kind="webhook", target=url)
        for number in range(16):
            environment = {"harness": "old" if number < 10 else "new"}
            project.upload(number, [result(noisy(level(number), number))], environment=environment)
        once_delivered(project, lambda: causes)

    assert causes == ["unknown"]
