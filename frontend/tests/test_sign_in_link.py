"""The link that `pgaswatch up` prints."""

import io
import os
import pty

import psutil
from playwright.sync_api import expect

from backend.tests.generated import upload_step
from pgaswatch_server.hosting.embedded.folder import DataFolder
from pgaswatch_server.hosting.embedded.sign_in_links import link_to_print


def link_on_a_terminal(service, url):
    reader, writer = pty.openpty()
    with os.fdopen(reader), os.fdopen(writer, "w") as terminal:
        return link_to_print(DataFolder(service.data), url, terminal, "test")


def test_one_click_signs_in_and_the_secret_stays_nowhere(page, service, project):
    upload_step(project)
    [alert] = project.alerts()
    url = f"{service.url}{project.route}"
    link = link_on_a_terminal(service, url)
    secret, sent = link.partition("#sign-in=")[2], []
    page.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))

    page.goto(link)

    expect(page.get_by_role("link", name=alert["summary"])).to_be_visible()
    assert page.url == url
    logs = [log.read_text() for log in (service.data / "logs").iterdir()]
    parts = psutil.Process(service.process.pid).children()
    assert secret not in repr([sent, logs, [part.cmdline() for part in parts]])
    assert service.token not in link


def test_a_log_gets_only_the_path_of_a_private_page_that_signs_in(page, service, project):
    link = link_to_print(DataFolder(service.data), f"{service.url}/", io.StringIO())

    page.goto(link)

    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    assert link == (service.data / "sign-in.html").as_uri()
    assert (service.data / "sign-in.html").stat().st_mode & 0o077 == 0
    assert "#" not in page.url


def test_an_old_link_says_so_and_a_new_one_works_in_the_same_tab(page, service, project):
    url = f"{service.url}{project.route}"

    page.goto(f"{url}#sign-in=of-an-earlier-start")
    expect(page.get_by_text("That link has ended").first).to_be_visible()
    page.goto(link_on_a_terminal(service, url))

    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    assert page.url == url
