"""Several people in one project: triage, conflicts, access and slips."""

import re

from playwright.sync_api import expect

from backend.tests.generated import BAD, Project, level, night, noisy, result, sha, upload_step
from backend.tests.test_triage import upload_steps
from frontend.tests.driving import rows_of, sign_in
from frontend.tests.seed_data import MARKUP


def submit(form, **texts):
    for label, text in texts.items():
        form.get_by_label(label, exact=True).fill(text)
    form.locator("[type=submit]").click()


def test_an_old_tab_keeps_a_colleagues_note_and_shows_a_real_conflict(tab, project):
    upload_step(project)
    route = f"/alerts/{project.alerts()[0]['id']}"
    tab.goto(route[1:])
    form = tab.get_by_role("form", name="Triage")
    expect(form).to_be_visible()

    project.patch(route, note="theirs")
    submit(form, Ticket="PGAS-123")
    expect(tab.get_by_text("Ticket: PGAS-123")).to_be_visible()
    expect(form.get_by_text("Saved.")).to_be_visible()
    assert project.service.get(route)["note"] == "theirs"

    form.get_by_role("textbox", name="Note").fill("mine")
    project.patch(route, note="theirs, revised")
    submit(form)
    conflict = tab.get_by_role("group", name="Conflict in Note")
    expect(conflict).to_contain_text("theirs, revised")
    assert project.service.get(route)["note"] == "theirs, revised"
    conflict.get_by_role("button", name="Keep mine").click()
    submit(form)
    expect(tab.get_by_text("Note: mine")).to_be_visible()

    submit(form, Ticket="jira:PGAS-123")
    expect(form.get_by_role("alert")).to_contain_text("Ticket: must be a name without a colon")


def test_filter_assign_merge_split_and_comment(tab, project):
    ft, halo, _ = upload_steps(project, {"ft": BAD, "gups": BAD, "halo": BAD + 3, "rma": BAD + 6})
    project.patch(f"/alerts/{halo['id']}", note="mine", ticket="PGAS-7")
    tab.goto("")
    listed, filters = tab.locator(".alerts > li"), tab.get_by_role("group", name="Filters")

    tab.get_by_role("button", name="Select all 3").click()
    checkbox = tab.get_by_label(f"Select alert {ft['id']}")
    expect(checkbox).to_be_checked()
    checkbox.uncheck()
    bulk = tab.get_by_role("form", name="Triage the selected alerts")
    bulk.get_by_label("Set their").select_option("assignee")
    submit(bulk, **{"New assignee": "grace"})
    filters.get_by_label("Assignee").select_option("grace")
    expect(listed).to_have_count(2)
    filters.get_by_label("Benchmark").select_option("halo")
    expect(listed).to_have_text([re.compile("made halo.*assigned to grace")])

    tab.goto(f"alerts/{ft['id']}")
    tab.get_by_text("Merge or split").click()
    submit(
        tab.get_by_role("form", name="A merge"),
        **{"The other alert\u2019s number": str(halo["id"])},
    )
    absorbed = tab.get_by_role("region", name=f"Merged alert {halo['id']}")
    expect(absorbed).to_contain_text(re.compile("Note: mine.*PGAS-7"))
    gallery = tab.get_by_role("region", name="Small charts")
    gallery.scroll_into_view_if_needed()
    expect(gallery.locator("svg")).to_have_count(3)
    absorbed.get_by_role("button", name="Undo the merge").click()
    expect(gallery.locator("svg")).to_have_count(2)
    split = tab.get_by_role("form", name="A split")
    split.get_by_role("listbox").select_option(str(project.series(benchmark="gups")[0]["id"]))
    submit(split)
    expect(split).to_contain_text("They are now alert")
    submit(tab.get_by_role("form", name="A comment"), **{"Your comment": MARKUP})

    entries = ["merged alert", "undid the merge", "split off", f"wrote: {MARKUP}"]
    expect(tab.locator(".journal li")).to_contain_text(
        [f"UTC {tab.token['name']} {entry}" for entry in entries]
    )
    assert len(project.alerts()) == 4


def test_the_overview_is_not_calm_over_a_crash_or_a_suspect_and_follows_uploads(tab, project):
    crash = {"status": "failed", "message": "segmentation fault", "samples": []}

    def results_at(number):
        return [
            result(noisy(level(number, 0.8, at=6), number), benchmark="ft"),
            result(noisy(level(number, 2, at=15), number), benchmark="gups"),
            result(variant="upcxx/fine", params={"graph": "mesh"}, **crash if number > 11 else {}),
        ]

    project.measure(range(16), results_at)
    [failure], [suspect] = project.alerts(priority="high"), project.alerts(suspected=True)
    project.patch(f"/alerts/{failure['id']}", state="acknowledged")
    project.patch(f"/alerts/{suspect['id']}", note="looking")
    tab.clock.install()
    tab.goto("")

    expect(tab.get_by_role("heading", level=1)).to_have_text(
        "1 acknowledged failure, 1 suspected regression"
    )
    expect(tab.locator(".alerts > li")).to_contain_text(["minigmg fail", "faster", "looking"])
    expect(tab.locator(".alerts > li")).to_have_count(3)
    project.upload(15, results_at(15), machine="cluster-b", branch="pull/7")
    tab.clock.fast_forward(31_000)
    expect(tab.get_by_role("complementary")).to_contain_text("cluster-b (default)silent")

    tab.get_by_role("link", name="minigmg fail").click()
    expect(rows_of(tab, "Series that stopped working")).to_contain_text(
        [re.compile("graph=mesh.*upcxx/fine")]
    )
    expect(tab.locator(".log")).to_have_text("segmentation fault")
    tab.goto("failures")
    expect(tab.locator("section").first).to_contain_text(re.compile("branch pull/7.*graph=mesh"))


def test_a_revoked_session_loses_what_it_showed(tab, project, api):
    upload_step(project)
    project.alerts()
    tab.clock.install()
    tab.goto("")
    expect(tab.get_by_role("link", name="12% slower")).to_be_visible()

    api.delete(f"/tokens/{tab.token['id']}").raise_for_status()
    tab.clock.fast_forward(11_000)

    expect(tab.get_by_text("You are signed out")).to_be_visible()
    expect(tab.get_by_role("button", name="Sign out")).to_have_count(0)
    expect(tab.get_by_role("link", name="12% slower")).to_have_count(0)
    sign_in(tab, project.token("read")["token"])
    expect(tab.get_by_role("link", name="12% slower")).to_be_visible()


def test_a_slip_revokes_no_second_token_and_loses_no_new_one(tab, project, service, api):
    other = Project(service, api)
    project.token("read", name=f"older-{project.name}")
    project.token("read", name=f"wide-{project.name}", project=None)
    tab.goto("settings")
    tokens, questions = rows_of(tab, "Tokens in use").filter(has_text=project.name), []

    def agree_once(dialog):
        questions.append(dialog.message)
        dialog.accept() if len(questions) == 1 else dialog.dismiss()

    tab.on("dialog", agree_once)
    tokens.first.get_by_role("button", name="Revoke").hover()
    for remaining in (2, 2):
        tab.mouse.down()
        tab.mouse.up()
        expect(tokens).to_have_count(remaining)
    assert "for the whole server" in questions[0]
    assert "older" in questions[1]

    form = tab.get_by_role("form", name="A new token")
    form.get_by_label("Name").fill("nightly")
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    secret = form.locator("code").inner_text()
    tab.keyboard.press("Enter")
    form.get_by_label("Name").fill("next")
    expect(form.locator("code")).to_have_text(secret)
    expect(form.get_by_role("alert")).to_have_count(0)
    tab.get_by_role("combobox", name="Project", exact=True).select_option(other.name)
    expect(tab.get_by_text(secret)).to_have_count(0)


def test_the_first_project_is_created_on_the_home_page(page, service):
    # Other tests' projects share this server.
    page.route(
        re.compile(r"/api/v1/projects\?"),
        lambda route: route.fulfill(json={"items": [], "next": None}),
    )
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("No public projects")
    sign_in(page, service.token)
    form = page.get_by_role("form", name="A new project")

    submit(form, Name="my runtime")
    expect(form.get_by_role("alert")).to_contain_text("Name: must start with a letter or digit")
    submit(form, Name="my-runtime")

    expect(page.get_by_text("pgaswatch init --project my-runtime")).to_be_visible()
    assert page.request.get("/api/v1/projects/my-runtime").json()["private"]


def test_settings_show_what_was_set_and_what_fails(tab, project, api):
    for name in ("ours", "theirs"):
        hook = {"kind": "webhook", "name": name, "target": f"http://127.0.0.1:1/{name}"}
        api.post(f"{project.route}/destinations", json=hook).raise_for_status()
    upload_step(project)
    [alert] = project.alerts()
    tab.clock.install()
    tab.goto("settings")

    form = tab.get_by_role("form", name="This series")
    submit(form, **{"Ignore history before commit": "v1.0"})
    expect(form.get_by_role("alert")).to_contain_text(
        "commit: main has no commit, release or tag 'v1.0'"
    )
    submit(form, **{"Ignore history before commit": sha(1)[:7], "Its smallest change, %": "5"})
    expect(rows_of(tab, "Series with settings")).to_contain_text([f"5%{sha(1)[:7]}on"])
    note = {"What happened": MARKUP, "When, in UTC; now if empty": night(BAD - 1, hours=9)[:16]}
    submit(tab.get_by_role("form", name="A new note"), **note)
    expect(rows_of(tab, "Notes")).to_have_count(1)
    tab.clock.fast_forward(31_000)
    expect(rows_of(tab, "Destinations")).to_contain_text(
        [re.compile(f"{name}.*failed Connection refused") for name in ("ours", "theirs")]
    )

    tab.goto(f"alerts/{alert['id']}")
    expect(tab.locator(".notice", has_text="On cluster-a")).to_contain_text(MARKUP)
    expect(tab.locator(".annotation", has_text="⚑")).to_be_visible()
