"""What a real agent finds with the real suite, as the dashboard shows it."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import chromium


@pytest.mark.alone
def test_an_agents_rerun_bisection_and_profile_and_a_report_of_times_and_rates(runner):
    commits, mistake = runner.runtime.commits, runner.runtime.mistake
    first, last = commits[commits.index(mistake) - 2], commits[-1]
    settings = '[agent]\nsince = "main"\n[environment]\nUCX_TLS = "posix,sysv,self"'
    runner.edit("[suite]", f'{settings}\n[suite]\nvariants = ["shmem/rma"]')
    # One rank finds a quiet core even on a machine that has other work.
    for old, new in [("[2]", "[1]"), ("launches = 1", "launches = 6"), ("gups", "rma")]:
        runner.edit(old, new)
    assert runner("run", first, last)[0] == 0
    status, progress = runner("agent", "--once")
    assert status == 0, progress
    runner.service.wait_until_analysed()
    [alert] = [each for each in runner.items("alerts") if each["bad_commit"] == mistake]

    expect.set_options(timeout=30_000)
    with chromium() as browser:
        page = browser.new_page(base_url=f"{runner.service.url}/projects/{runner.project}/")
        page.request.post("/api/v1/session", data={"token": runner.service.token})
        page.goto("morning")
        expect(page.get_by_role("region", name="Machines")).to_contain_text("of 8.00 a day")
        page.get_by_role("link", name=alert["summary"]).click()
        expect(page.locator("section", has_text="Confirmation and bisection")).to_contain_text(
            re.compile(f"Re-runconfirmed.*Bisectionfound {mistake[:7]}")
        )
        expect(page.get_by_role("region", name="Why").locator(".flame g").first).to_be_visible()

        page.goto(f"report?base={first}&head={last}")
        row = page.get_by_role("region", name="Slower on").get_by_role("row", name="rma")
        expect(row).to_contain_text(f"alert {alert['id']}")
        words = row.get_by_role("cell").nth(3).inner_text()
        sizes = [
            float(size) if sign == "×" else 1 + float(size) / 100
            for size, sign in re.findall(r"([\d.]+)([×%]) slower", words)
        ]
        assert sizes == sorted(sizes) != []
        page.get_by_role("link", name="See every series").click()
        slower = page.get_by_role("region", name="Comparison").get_by_role("row", name="regression")
        expect(slower.filter(has_text=words.rpartition("up to ")[2]).first).to_be_visible()
        for metric in ("put_latency", "flood_bandwidth"):
            expect(slower.filter(has_text=metric).first).to_contain_text("slower")
