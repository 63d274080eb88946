"""From a runtime's commits to the regression in a browser, with nothing made up."""

import os
import re
import signal
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from pgaswatch.system.git import git
from pgaswatch.system.locations import checkout_folder
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.browser import chromium
from testbed.sample_history import SMALL_MISTAKE


@pytest.fixture
def demo(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("DEMO_")
    }
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-m", "demo", "--folder", tmp_path, "--port", str(port)],
        cwd=checkout_folder("demo").parent,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            printed = ""
            while "Dashboard: " not in printed:
                line = process.stdout.readline()
                assert line, "the demo ended early"
                printed += line
            yield SimpleNamespace(
                printed=printed,
                link=re.search(r"Dashboard: (\S+)", printed)[1],
                url=f"http://127.0.0.1:{port}",
                mistake=git(tmp_path / "sampleshmem", "rev-parse", f":/{SMALL_MISTAKE}"),
                token=(tmp_path / "server/admin-token").read_text().strip(),
            )
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


@pytest.fixture
def page():
    expect.set_options(timeout=30_000)
    with chromium() as browser:
        yield browser.new_page()


@pytest.mark.alone
def test_the_mistake_reaches_the_dashboard(demo, page):
    alerts_url = f"{demo.url}/api/v1/projects/sampleshmem/alerts"
    assert httpx.get(alerts_url, trust_env=False).status_code == 401
    admin = {"Authorization": f"Bearer {demo.token}"}
    [alert] = httpx.get(alerts_url, headers=admin, trust_env=False).json()["items"]
    assert (alert["kind"], alert["bad_commit"]) == ("regression", demo.mistake)
    assert alert["summary"] in demo.printed
    assert "a re-run confirmed it" in alert["summary"]
    assert "the cost grew most in count_put (src/put.cpp:" in alert["summary"]

    requested, errors = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    page.goto(demo.link)
    page.get_by_role("link", name=alert["summary"]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(alert["summary"])
    history = page.get_by_role("figure", name=re.compile("^History"))
    expect(history.locator(".annotation", has_text=demo.mistake[:7]).first).to_be_visible()
    expect(history.locator(".scatterlayer .point")).to_have_count(5)
    expect(history.locator(".annotation", has_text="=").first).to_be_visible()
    before_and_after = page.get_by_role("figure", name=re.compile("^Scaling"))
    expect(before_and_after.locator(".scatterlayer .point")).to_have_count(4)

    changed = page.get_by_role("region", name="Changed functions and variables")
    expect(changed.get_by_role("row", name="shmem_putmem_nbi")).to_contain_text(demo.mistake[:7])

    why = page.get_by_role("region", name="Why")
    expect(why.get_by_role("row").nth(1)).to_contain_text("count_put changed")
    expect(why.locator(".flame g[name=count_put]")).to_be_visible()
    expect(why.get_by_role("region", name="Changed files")).to_contain_text("src/put.cpp")

    page.goto(f"{demo.url}/projects/sampleshmem/scaling?benchmark=gups")
    variants = page.get_by_role("figure", name=re.compile("^Scaling"))
    expect(variants).to_contain_text("shmem/atomics")
    expect(variants).to_contain_text("shmem/rma")

    assert errors == []
    own = (demo.link, demo.url, "data:", "blob:")
    assert [url for url in requested if not url.startswith(own)] == []
