"""A user's tasks in Chromium, against the real service."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from backend.tests.generated import BAD, Project, result, sha, upload_step
from backend.tests.test_joins import upload_rename
from backend.tests.test_releases import measure_releases
from backend.tests.test_retractions import upload_bad_nights
from frontend.tests.driving import click_point, point_at, sign_in
from frontend.tests.seed_data import FORMULA, MARKUP
from pgaswatch.documents.runs import label_hash

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"


def test_find_a_regression_and_triage_it(page, seeded):
    page.goto("")
    expect(page.get_by_role("heading", level=1)).to_have_text("1 open regression")
    expect(page.locator(".sparkline polyline").first).to_be_visible()
    page.get_by_role("link", name=re.compile("from 64 ranks up.*sync")).click()

    expect(page.get_by_role("figure", name="The change by phase")).to_contain_text("sync")
    expect(page.get_by_role("link", name=MARKUP).first).to_have_attribute(
        "href", f"https://forge.example.org/commit/{sha(BAD)}"
    )
    point_at(
        page, page.get_by_role("figure", name=re.compile("^History")).locator(".point").nth(BAD)
    )
    expect(page.locator(".hovertext")).to_contain_text(MARKUP)

    sign_in(page, seeded.token("triage")["token"])
    page.get_by_role("combobox", name="State").select_option("acknowledged")
    page.get_by_role("textbox", name="Note").fill(MARKUP)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    stored = seeded.service.get(f"/alerts/{seeded.alert['id']}")
    assert (stored["state"], stored["note"]) == ("acknowledged", MARKUP)


def test_zoom_then_pick_two_commits_and_compare_them(page):
    page.goto("history?variant=upcxx/bulk&config=default")
    points = page.locator(".scatterlayer .point")
    expect(page.locator(".annotation", has_text="v1.0")).to_be_visible()
    point_at(page, points.nth(6))
    page.mouse.down()
    end = points.nth(16).bounding_box()
    page.mouse.move(end["x"], end["y"], steps=5)
    page.mouse.up()
    expect(page).to_have_url(re.compile("from=.*to="))
    page.go_back()
    expect(page.locator(".xtick").first).to_have_text(sha(0)[:7])

    page.get_by_label("Clicking").select_option("compare")
    for number, afterwards in [(20, "picked="), (7, f"compare\\?base={sha(7)}&head={sha(20)}")]:
        click_point(page, points.nth(number))
        expect(page).to_have_url(re.compile(afterwards))

    rows = page.get_by_role("region", name="Comparison").locator("tbody tr")
    expect(rows.first).to_contain_text(re.compile(r"regression.*upcxx/bulk.*1\d% slower"))
    page.get_by_role("button", name="Ranks").click()
    page.reload()
    expect(rows.first.locator("td").nth(3)).to_have_text("1")


def test_an_efficiency_is_a_ratio_and_no_time(page):
    page.goto("scaling?config=default&variant=upcxx/bulk&show=efficiency")

    cells = page.get_by_role("region", name="Values by rank count").get_by_role("cell")
    expect(cells.nth(1)).to_have_text("1.00 \u00d7")
    expect(cells.last).to_have_text(re.compile(r"^0\.7\d\d \u00d7$"))


def test_a_run_shows_its_samples(page, seeded):
    page.goto(f"/runs/{seeded.items(f'{seeded.route}/runs')[0]['id']}")
    samples = page.get_by_role("region", name="Results").locator("details").first

    samples.locator("summary").click()

    expect(samples.locator("div")).to_have_text([re.compile(r"^3\d\d ms$")])


def test_start_watch_and_cancel_a_job(page, seeded):
    page.goto("compare?base=v1.0&head=main&config=default")
    page.get_by_role("link", name="Re-run both").click()
    sign_in(page, seeded.token("triage")["token"])
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("compare v1.0..")

    agent = {"machine": "generated", "config": "default", "agent": "one"}
    job = seeded.api.post(f"{seeded.route}/leases", json=agent).json()["job"]["id"]
    seeded.api.post(
        f"/jobs/{job}/reports", json={"agent": "one", "state": "running", "log": MARKUP}
    )
    expect(page.locator(".log")).to_have_text(MARKUP)
    page.get_by_role("button", name="Cancel the job").click()
    expect(page.locator(".badge")).to_have_text("cancelled")


def test_search_by_keyboard_and_export_a_chart(page):
    page.goto("")
    page.get_by_role("combobox", name="Search").press_sequentially("minig")
    expect(page.get_by_role("option", name="benchmark minigmg")).to_be_visible()
    page.keyboard.press("Enter")

    figure, saved = page.get_by_role("figure", name=re.compile("by variant")), {}
    for form in ("SVG", "PNG", "CSV"):
        with page.expect_download() as download:
            figure.get_by_role("button", name=form).click()
        saved[form] = download.value.path().read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    assert b"upcxx/bulk" in saved["SVG"]
    heading, *rows = csv.reader(saved["CSV"].decode("utf-8-sig").splitlines())
    assert "ms · lower is better" in heading
    assert f"'{FORMULA}" in {cell for row in rows for cell in row}


def test_an_admin_issues_and_revokes_a_token_for_a_private_project(page, service, api):
    project = Project(service, api)
    page.goto(f"{service.url}{project.route}/settings")
    page.get_by_role("form", name="Sign in").first.get_by_label("Token").fill(service.token)
    page.keyboard.press("Enter")

    form = page.get_by_role("form", name="A new token")
    form.get_by_label("Name").fill("nightly")
    form.get_by_role("button", name="Issue").click()
    bearer = {"Authorization": f"Bearer {form.locator('code').inner_text()}"}
    assert api.get(project.route, headers=bearer).status_code == 200
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("row", name="nightly").get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("cell", name="nightly")).to_have_count(0)
    assert api.get(project.route, headers=bearer).status_code == 401


def test_an_old_tab_saves_only_what_was_edited_in_it(page, service, api):
    project = Project(service, api, private=False)
    upload_step(project)
    settings = f"/series/{project.series()[0]['id']}/settings"
    page.request.post("/api/v1/session", data={"token": service.token})
    page.goto(f"{service.url}{project.route}/settings")
    series_form = page.get_by_role("form", name="This series")
    project_form = page.get_by_role("form", name="Project", exact=True)
    expect(project_form.get_by_label("Access")).to_have_value("public")
    expect(series_form.get_by_label("Alerts")).to_have_value("on")

    def save(form, label, text):
        form.get_by_label(label).fill(text)
        form.get_by_role("button", name="Save").click()
        expect(form.get_by_text("Saved.")).to_be_visible()

    project.patch(project.route, private=True, smallest_change=0.07)
    # The second save comes after the tab has read the project afresh.
    for link in ("https://a.example/{hash}", "https://b.example/{hash}"):
        save(project_form, "Link to a commit", link)
        stored = api.get(project.route).json()
        assert (stored["private"], stored["smallest_change"]) == (True, 0.07)
        assert stored["commit_url"] == link
    expect(project_form.get_by_label("Access")).to_have_value("private")

    project.patch(settings, muted=True)
    save(series_form, "Its smallest change", "20")
    stored = api.get(settings).json()
    assert (stored["muted"], stored["smallest_change"]) == (True, 0.2)


def test_releases_go_by_name_and_lead_to_no_forge(page, service, api):
    project = Project(service, api, private=False)
    measure_releases(project)
    project.patch(project.route, commit_url="https://forge.example.org/{hash}")
    [alert], run = project.alerts(), project.items(f"{project.route}/runs", commit="4.1.2")[0]
    home, main = f"{service.url}{project.route}", page.get_by_role("main")
    pages = ["", "runs", "compare", "scaling?commit=4.1.2", "history?values=1"]
    urls = [f"{home}/{name}" for name in pages] + [f"/runs/{run['id']}"]

    for url in [*urls, f"{home}/alerts/{alert['id']}"]:
        page.goto(url)
        expect(main).to_contain_text("4.1.2")
        page.wait_for_function("() => !document.querySelector('.loading, .plot:empty')")
        expect(main).to_be_visible()
        expect(main).not_to_contain_text(label_hash("4.1.2")[:7])
        expect(main.locator("a[href*='forge']")).to_have_count(0)

    expect(page.get_by_role("region", name="Build changes")).to_contain_text("ch4:ofi")
    with page.expect_download() as download:
        history = page.get_by_role("figure", name=re.compile("^History"))
        history.get_by_role("button", name="CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:]] == ["4.0.3", "4.1.2", "4.2.0"]


def test_take_an_offered_join_undo_it_and_correct_one_series(page, service, api):
    project = Project(service, api, private=False)
    upload_rename(project, "benchmark", "put", MARKUP)
    page.goto(f"{service.url}{project.route}")
    page.get_by_role("link", name=f"Join the benchmark put to {MARKUP}").click()
    sign_in(page, project.token("triage", name="ada")["token"])
    made = page.get_by_role("region", name="Corrections, newest first").locator("tbody tr")

    page.get_by_role("region", name="Offered joins").get_by_role("button", name="Join").click()
    expect(made).to_contain_text(["ada"])
    assert [alert["bad_commit"] for alert in project.alerts()] == [sha(BAD)]
    made.get_by_role("button", name="Undo").click()
    expect(made).to_contain_text(["undone by ada"])

    single = page.get_by_role("region", name="Correct one series")
    single.get_by_label("Benchmark").select_option("put")
    single.get_by_role("button", name="Join it to a later series").click()
    single.get_by_label("Benchmark").select_option(MARKUP)
    single.get_by_role("button", name="Join it to the picked series").click()
    expect(made).to_have_count(2)
    single.get_by_role("button", name="Count higher as better").click()
    expect(single).to_contain_text("higher is better")
    rename = page.get_by_role("form", name="A rename")
    rename.get_by_label("What was renamed").select_option("machine")
    rename.get_by_label("Old name").fill("cluster-a")
    rename.get_by_label("New name").fill("north")
    page.once("dialog", lambda dialog: dialog.accept())
    rename.get_by_role("button", name="Join").click()
    expect(made).to_have_count(4)
    [alert] = project.alerts()
    assert (alert["kind"], alert["machine"]) == ("improvement", "north")


def test_retract_a_period_and_a_run_and_delete_the_project(page, service, api):
    project = Project(service, api, private=False)
    runs = upload_bad_nights(project)
    page.goto(f"{service.url}{project.route}/corrections")
    sign_in(page, project.token("admin")["token"])

    form = page.get_by_role("form", name="A retraction")
    form.get_by_label("From").fill("2026-01-11T00:00")
    form.get_by_label("To, in UTC").fill("2026-01-14T00:00")
    form.get_by_label("Why").fill(MARKUP)
    form.get_by_role("button", name="Retract").click()
    expect(form).to_contain_text("Retract 4 runs on cluster-a")
    page.goto(f"/runs/{runs[14]['id']}")
    page.get_by_text("Retract this run").click()
    page.get_by_label("Why it should not count").fill(MARKUP)
    page.get_by_role("button", name="Retract").click()
    expect(page.get_by_text("This run counts nowhere")).to_contain_text(MARKUP)
    assert (len(project.history()), project.alerts()) == (BAD, [])
    page.get_by_role("button", name="Count it again").click()
    expect(page.get_by_text("Retract this run")).to_be_visible()
    page.get_by_role("link", name="Runs", exact=True).click()
    expect(page.get_by_text("retracted")).to_have_count(4)

    page.get_by_role("link", name="Settings").click()
    form = page.get_by_role("form", name="Deleting the project")
    form.get_by_role("textbox").fill("yes")
    form.get_by_role("button").click()
    expect(form.get_by_role("alert")).to_contain_text("must be the project's name")
    form.get_by_role("textbox").fill(project.name)
    form.get_by_role("button").click()
    expect(page).not_to_have_url(re.compile(project.name))
    expect(page.get_by_text(f"The project {project.name} is deleted.")).to_be_visible()
    assert api.get(project.route).status_code == 404


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_is_accessible_and_fits(page, seeded, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.request.post("/api/v1/session", data={"token": seeded.service.token})
    run = seeded.items(f"{seeded.route}/runs")[-5]["id"]
    pages = [
        "history?config=default",
        "scaling?show=ideal",
        "benchmark",
        "compare?config=default",
        "claims",
    ]
    pages += ["", f"alerts/{seeded.alert['id']}", "runs", "failures", "jobs", "settings"]
    pages += ["morning", "story?config=default&variant=upcxx/bulk"]
    pages += ["corrections", "report", "index?config=default&benchmark=minigmg"]

    faults = []
    for url in [*pages, f"/runs/{run}"]:
        page.goto(url)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        page.wait_for_function("() => !document.querySelector('.loading, .plot:empty')")
        page.evaluate(AXE.read_text() + "; null")
        violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = (
            violation for violation in violations if violation["impact"] in ("serious", "critical")
        )
        faults += [(url, violation["id"], violation["nodes"][0]["html"]) for violation in serious]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((url, "is too wide"))
        faults += [(url, text) for text in page.get_by_role("alert").all_inner_texts()]
    assert faults == []


def test_unlike_machines_are_given_as_the_reason_for_no_verdict(tab, project):
    for number, cpu in enumerate(["Milan", "Rome"]):
        project.upload(number, [result(1.0 + number)], environment={"cpu": cpu})

    for route in ("compare", "report"):
        tab.goto(f"{route}?base={sha(0)}&head={sha(1)}")
        expect(tab.locator("main")).to_contain_text("cpu was Milan at the base and Rome at")
        expect(tab.locator("main")).not_to_contain_text("slower")
