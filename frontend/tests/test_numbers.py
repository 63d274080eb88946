"""Every number is the right one, and says what it is of."""

import re

from playwright.sync_api import expect

from backend.tests.generated import BAD, commit, level, noisy, result, sha
from frontend.tests.driving import click_point, csv_of, download, rows_of
from frontend.tests.seed_data import FORMULA

TIMES = "\u00d7"


def test_efficiency_follows_the_series_and_has_one_baseline(tab, project):
    def results_at(number):
        return [
            result(
                (1 + ranks / 16) / (ranks if scaling == "strong" else 1) ** 0.5,
                params={"scaling": scaling},
                variant=variant,
                ranks=ranks,
                nodes=max(ranks // 4, 1),
            )
            for scaling in ("strong", "weak")
            for variant in "ab"
            for ranks in (1, 4, 16)
            if (number, variant, ranks) != (1, "b", 1)
        ]

    project.measure(range(2), results_at)
    tab.goto(f"scaling?show=efficiency&base={sha(0)}")
    values = rows_of(tab, "Values by").locator("td:last-child")

    expect(values).to_contain_text([f"0.313 {TIMES}was 0.313"] * 2)
    expect(tab.get_by_role("figure")).to_contain_text("its own value at 4 ranks")
    tab.get_by_label("Scaling", exact=True).select_option("weak")
    expect(values).to_contain_text([f"0.625 {TIMES}was 0.625"] * 2)

    tab.get_by_label("By", exact=True).select_option("nodes")
    expect(rows_of(tab, "Values by node count")).to_contain_text(["a, 4 per node", "b, 4 per node"])
    rows = csv_of(tab, "Scaling")
    assert len({(row["commit"], row["variant"], row["nodes"]) for row in rows}) == len(rows) == 8
    assert f"a, 4 per node, {sha(0)[:7]}" in download(tab, "Scaling", "SVG")

    tab.goto("scaling?show=over+a")
    tab.get_by_label("By", exact=True).select_option("nodes")
    expect(tab.get_by_label("Show")).to_have_value("over a, 4 per node")
    expect(tab.get_by_role("option", name="speed over")).to_have_count(2)


def test_a_branch_is_drawn_and_compared_from_its_merge_base(tab, project):
    def results(number, ft=1, gups=1, **changes):
        times = {"ft": ft, "gups": gups}
        return [
            result(noisy(time, number, name), benchmark=name, ranks=8, nodes=2, **changes)
            for name, time in times.items()
        ]

    project.measure(range(16), lambda number: results(number, gups=level(number, 0.5)))
    project.measure([3, 12], results, config="ucx")
    topic = commit(7, hash=sha("topic"), parents=[sha(6)])
    project.upload(topic, results("topic", ft=1.5), branch="topic")
    project.push([*map(commit, range(7)), topic], branch="topic")
    project.alerts()
    rows = rows_of(tab, "Comparison")

    tab.goto("compare?base=main&head=topic&config=default")
    expect(rows).to_contain_text([re.compile("regressionft.*default82"), "unchangedgups"])
    expect(tab.locator(".notice")).to_contain_text(f"their merge base, {sha(6)[:7]}")
    tab.goto(f"compare?base={sha(5)}&head=main&config=ucx")
    expect(tab.locator(".notice")).to_contain_text(f"its ancestor {sha(12)[:7]} is used")
    expect(rows).to_have_count(2)
    tab.goto(f"compare?base={sha(3)}&head={sha(3)}&config=default&base_config=ucx")
    tab.get_by_label("On", exact=True).select_option("cluster-a (ucx)")
    expect(tab.get_by_label("config").locator("option")).to_have_text(["the same", "default"])

    tab.goto("history?config=default&benchmark=ft&values=1")
    tab.get_by_label("Branch").select_option("topic")
    expect(rows_of(tab, "Values")).to_have_count(8)
    expect(rows_of(tab, "Values").first).to_contain_text("1.50 s")
    tab.goto("runs")
    tab.get_by_label("Branch").select_option("topic")
    expect(rows_of(tab, "Runs")).to_contain_text(["topic"])
    expect(rows_of(tab, "Runs")).to_have_count(1)


def test_two_machines_stay_apart_in_history_and_search(tab, project):
    project.measure(range(3), lambda number: [result(1 + 9 * (number == 0))])
    project.measure(range(3), lambda _: [result(4), result(benchmark="ft")], machine="cluster-b")
    [kept] = project.series(machine="cluster-a")
    project.patch(f"/series/{kept['id']}/settings", muted=True)
    tab.goto(
        f"history?machine=cluster-b&benchmark=minigmg&keep={kept['id']}&values=1&click=compare"
    )

    headings = tab.get_by_role("region", name="Values").get_by_role("columnheader")
    expect(headings).to_contain_text(["default, cluster-b", "default, cluster-a (muted)"])
    for number, afterwards in [(1, "picked="), (2, "compare.*machine=cluster-a")]:
        click_point(tab, tab.locator(".scatterlayer .trace").nth(1).locator(".point").nth(number))
        expect(tab).to_have_url(re.compile(afterwards))
    tab.goto(f"history?from={sha(1)}&to={sha(2)}")
    expect(tab.locator(".ytick").last).to_have_text(re.compile(r"^1\.\d+$"))

    held = []
    tab.route(re.compile("/search"), lambda route: held.append(route))
    with tab.expect_request(re.compile("/search")):
        tab.get_by_role("combobox", name="Search").fill("ft")
    tab.keyboard.press("Enter")
    held[0].continue_()
    expect(tab.get_by_role("figure", name="ft solve_time")).to_contain_text("machine cluster-b")
    [row] = csv_of(tab, "ft solve_time")
    assert (row["variant"], row["ranks"], row["commit"]) == ("default", "1", sha(2)[:7])


def test_from_the_index_to_what_moved_it_and_a_report_as_markdown(page, seeded):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("")
    family = page.get_by_role("region", name="Speed by family").get_by_role("listitem").last
    # Of 15 series, two became 11% and 13% slower.
    expect(family).to_contain_text(re.compile(r"0\.98\d"))
    family.get_by_role("link").click()
    expect(rows_of(page, "What moved the index").first).to_contain_text(
        re.compile(r"upcxx/bulk.*1\d% slower")
    )
    expect(page.get_by_role("list", name="Alerts since")).to_contain_text("from 64 ranks up")

    page.get_by_role("link", name="Report", exact=True).click()
    expect(rows_of(page, "Slower on generated (default)")).to_contain_text(
        [re.compile(f"{ranks} ranks1 of 3.*alert {seeded.alert['id']}") for ranks in (64, 256)]
    )
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    markdown = page.evaluate("navigator.clipboard.readText()")
    assert re.search(
        rf"\| minigmg \| 64 ranks \| 1 of 3 \| 1\d% slower \|.*\.\.{sha(BAD)[:7]} \|", markdown
    )
    assert not re.search(r"(?<!\\)<", markdown)
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)


def test_add_a_claim_and_read_a_runs_phases(page, seeded):
    page.request.post("/api/v1/session", data={"token": seeded.token("triage")["token"]})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("claims")
    form = page.get_by_role("form", name="A new claim")
    form.get_by_label("Name").fill("beats-the-formula")
    form.get_by_label("This variant", exact=True).select_option("upcxx/bulk")
    form.get_by_label("As this variant").select_option(FORMULA)
    form.get_by_role("button").click()

    own = page.get_by_role("row", name="beats-the-formula")
    expect(own.filter(has_text="(default)")).to_contain_text("holds")
    page.get_by_role("button", name="Remove").click()
    expect(own).to_have_count(0)

    page.goto(f"/runs/{seeded.items(f'{seeded.route}/runs')[0]['id']}")
    first = rows_of(page, "Results").first
    first.get_by_text("Show").click()
    expect(first).to_contain_text("phase sync4.00 ms")


def test_a_jobs_log_follows_its_end_and_its_verdict_shows(tab, project, api):
    place = {"machine": "cluster-a", "config": "default"}
    request = {"kind": "compare", "project": project.name, "base": "a", "head": "b", **place}
    job = api.post("/jobs", json=request).json()["id"]
    api.post(f"{project.route}/leases", json=place | {"agent": "one"}).raise_for_status()

    def report(**fields):
        api.post(f"/jobs/{job}/reports", json={"agent": "one", **fields}).raise_for_status()

    report(state="running", log="building\n" * 40)
    tab.goto(f"jobs/{job}")
    expect(tab.locator(".log")).to_contain_text("building")
    outcome = {"verdict": "regression", "summary": "slower", "head": sha(1)}
    report(state="done", log="building\n" * 80 + "finished", result=outcome)

    expect(tab.locator(".badge.bad")).to_have_text("regression")
    assert (
        tab.locator(".log").evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight")
        < 2
    )


def test_history_gives_each_series_smallest_detectable_change(tab, project):
    deviations = {"quiet": 0.001, "noisy": 0.05, "muted": 0.001}
    project.measure(
        range(30),
        lambda number: [
            result(noisy(1, number, deviation=deviation), variant=variant)
            for variant, deviation in deviations.items()
        ],
    )
    [muted] = project.series(variant="muted")
    project.patch(f"/series/{muted['id']}/settings", muted=True)
    project.patch(project.route, smallest_change=0.03)
    assert project.alerts() == []

    tab.goto("history")

    section = tab.get_by_role("region", name="Smallest detectable change")
    expect(section).to_contain_text(re.compile(r"quiet: 3(\.0)?%"))
    expect(section).to_contain_text(re.compile(r"noisy: ([12]\d%|1\.3×)"))
    expect(section).to_contain_text("muted (muted): none")


def test_commits_without_a_place_in_the_history_are_counted(tab, project):
    project.push([commit(number) for number in range(8)])
    project.measure(range(8), lambda _: [result()])
    project.push([commit(3)])

    for page in ("", "history"):
        tab.goto(page)
        notice = tab.get_by_role("status").filter(has_text="The history leaves out")
        expect(notice).to_contain_text(re.compile(f"4 measured commits .*: {sha(7)[:7]}"))
