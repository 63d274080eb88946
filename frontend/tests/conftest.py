import httpx
import pytest
from playwright.sync_api import expect

from backend.tests.generated import Project
from frontend.tests.seed_data import fill
from testbed.browser import chromium


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def seeded(service):
    headers = {"Authorization": f"Bearer {service.token}"}
    with httpx.Client(base_url=f"{service.url}/api/v1", headers=headers, trust_env=False) as api:
        project = Project(service, api, private=False)
        project.alert = fill(project)
        yield project


@pytest.fixture
def project(service, api):
    return Project(service, api)


def page_of(browser, project):
    faults = []
    with browser.new_context(base_url=f"{project.service.url}{project.route}/") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert page.locator("main img, main a[href='/x'], main b").count() == 0
    assert faults == []


@pytest.fixture
def page(browser, seeded):
    """Signed out, with URLs relative to the seeded project."""
    yield from page_of(browser, seeded)


@pytest.fixture
def tab(browser, project):
    """Signed in as ada, an admin of the whole server, with URLs relative to `project`."""
    token = project.token("admin", name=f"ada-{project.name}", project=None)
    for page in page_of(browser, project):
        page.request.post("/api/v1/session", data={"token": token["token"]})
        page.token = token
        yield page
