"""Kinds of node, the samples of each launch, and what an alert's page shows of them."""

import re

from playwright.sync_api import expect

from backend.tests.generated import level, noisy, result, sha
from frontend.tests.driving import click_point, csv_of, rows_of
from frontend.tests.seed_data import MARKUP

WRONG = result(samples=[], status="wrong", message="checksum differs")


def open_the_alert(tab, project, kind):
    [alert] = [alert for alert in project.alerts() if alert["kind"] == kind]
    tab.goto(f"alerts/{alert['id']}")


def test_kinds_of_node_have_lines_of_their_own_until_switched_off(tab, project):
    for number in range(60):
        cpu, time = [("new", level(number, 1.2, at=30)), (MARKUP, 1.6)][number % 2]
        project.upload(number, [result(noisy(time, number))], environment={"cpu": cpu})
    chart = tab.get_by_role("figure", name="History of")
    lines = chart.locator(".scatterlayer .trace")

    open_the_alert(tab, project, "regression")
    expect(lines).to_have_count(2)
    expect(rows_of(tab, "By kind of node")).to_have_count(2)
    expect(rows_of(tab, "By kind of node").filter(has_text="cpu new")).to_contain_text("1.20 syes")
    expect(rows_of(tab, "By kind of node").filter(has_text=MARKUP)).to_contain_text("1.60 sno")
    expect(rows_of(tab, "Series that moved")).to_contain_text(re.compile(r"slower \(.* to .*\)"))

    tab.get_by_role("link", name="Open in History").click()
    expect(tab.get_by_label("Dragging")).to_be_visible()
    expect(chart.get_by_role("listitem")).to_have_text([f"cpu {MARKUP}", "cpu new"])
    tab.get_by_label("Colour").select_option("by series")
    expect(tab).to_have_url(re.compile("colour=series"))
    tab.reload()
    expect(lines).to_have_count(1)
    tab.wait_for_load_state("networkidle")
    expect(chart.locator(".annotation", has_text="▲")).to_have_count(0)


def test_a_commits_launches_are_reached_by_keyboard_and_by_mouse(tab, project):
    project.measure(range(4), lambda number: [result(samples=[1, 1.1, 2 + number])])
    project.measure([2, 4], lambda _: [WRONG])
    tab.goto("history")
    chart = tab.get_by_role("figure", name="Samples of")

    tab.get_by_role("button", name="each launch").press("Enter")
    expect(tab.get_by_label("Colour")).to_have_count(0)
    expect(tab.get_by_label("Launches of").first.locator("option")).to_have_count(5)
    tab.get_by_role("combobox", name="Launches of").press("Home")
    expect(chart.locator(".xtick")).to_have_text([sha(3)[:7], sha(4)[:7]])

    click_point(tab, tab.get_by_role("figure", name="History of").locator(".point").nth(2))
    expect(tab).to_have_url(re.compile(f"launches={sha(2)}"))
    expect(chart.locator(".xtick")).to_have_text([sha(1)[:7], sha(2)[:7]])
    expect(chart.locator(".xy2 .point")).to_have_count(1)
    values = [row["s · lower is better"] for row in csv_of(tab, "Samples of")]
    assert sorted(values) == ["", "1", "1", "1.1", "1.1", "3", "4"]
    tab.get_by_text("List 3 launches, of which 1 failed").press("Enter")
    rows_of(tab, "Launches of").filter(has_text="wrong").get_by_role("link").press("Enter")
    expect(tab.get_by_text("checksum differs")).to_be_visible()


def test_a_stall_shows_its_counts_and_the_samples_on_both_sides(tab, project):
    def results(number):
        factors = [1] * 7 + [level(number, 8, at=20)] * 3
        return [result(samples=[noisy(each, number, index) for index, each in enumerate(factors)])]

    project.measure(range(40), results)
    open_the_alert(tab, project, "regression")

    stalls = tab.get_by_role("region", name="Stalls")
    expect(stalls).to_contain_text("Slow before0 of 200 samplesSlow after60 of 200 samples")
    slow = [row for row in csv_of(tab, "Samples of") if float(row["s · lower is better"]) > 7]
    assert sorted(row["commit"] for row in slow) == sorted([*map(sha, range(20, 26))] * 3)
    expect(stalls.locator(".xtick")).to_have_count(12)


def test_an_intermittent_failure_shows_which_launches_failed(tab, project):
    for launch in range(3):
        for number in range(30):
            fails = number >= 20 and launch == 0
            project.upload(number, [WRONG if fails else result(noisy(1, number, launch))])
    open_the_alert(tab, project, "failure")

    expect(rows_of(tab, "fail in some launches")).to_contain_text("10 of 30 launches0 of 60")
    passed, failed = (
        tab.get_by_role("figure", name="Failed launches").locator(".trace").nth(index)
        for index in (0, 1)
    )
    expect(passed.locator(".point")).to_have_count(80)
    expect(failed.locator(".point")).to_have_count(10)
    tab.get_by_role("button", name="Ask for a re-run").click()
    expect(tab.get_by_role("link", name=re.compile(r"^job \d+"))).to_be_visible()
    click_point(tab, failed.locator(".point").first)
    expect(tab).to_have_url(re.compile("/runs/"))
