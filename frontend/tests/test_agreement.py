"""Each screen says what the others say, and says what became of a click."""

import math
import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from playwright.sync_api import expect

from backend.tests.generated import BAD, Project, commit, level, noisy, result, sha, upload_step
from backend.tests.test_consistency import sweep
from backend.tests.test_indexes import tag
from backend.tests.test_morning import ask_for_work
from backend.tests.test_triage import upload_steps
from frontend.tests.driving import click_point, rows_of, sign_in
from frontend.tests.test_teamwork import submit


def test_from_the_morning_to_the_story_of_a_barrier_that_became_linear(tab, project):
    def results(number):
        for ranks in (2, 4, 8, 16, 32, 64, 128):
            yield result(
                noisy(ranks if number >= BAD else 1 + math.log2(ranks), number, ranks), ranks=ranks
            )

    lately = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    project.measure(range(16), lambda number: [*results(number)], config="ucx", started_at=lately)
    project.upload(0, [result()], machine="retired")
    ask_for_work(project, "spare", node_hours_left=5.5, node_hours_per_day=8)
    [alert], heading = project.alerts(), tab.get_by_role("heading", level=1)

    tab.goto("morning")
    waits = "1 alert waits for a re-run; retired did not report"
    expect(heading).to_have_text(f"1 new regression or failure; {waits}")
    expect(tab.locator(".alerts > li")).to_contain_text(["on cluster-a (ucx)"])
    expect(rows_of(tab, "Machines")).to_contain_text(
        ["did not report15 commits", "ucx", "5.50 of 8"]
    )
    tab.get_by_role("button", name="Mark as read").press("Enter")
    expect(heading).to_have_text(f"No new run; {waits}")
    tab.reload()
    expect(heading).to_have_text(f"No new run; {waits}")

    tab.get_by_role("link", name=alert["summary"]).press("Enter")
    tab.get_by_role("link", name="Open its scaling story").press("Enter")
    periods = rows_of(tab, "Steps and growth")
    expect(periods).to_contain_text(["from logarithmic to linear", "logarithmic (9"])
    cells = tab.locator(".barlayer .point")
    expect(cells).to_have_count(7 * 16)
    click_point(tab, cells.nth(6 * 16 + BAD))
    expect(tab.get_by_role("figure")).to_contain_text(f"{sha(BAD - 1)[:7]} beside {sha(BAD)[:7]}")
    tab.get_by_role("link", name="Runs", exact=True).click()
    expect(tab.get_by_label("Config")).to_have_value("ucx")
    expect(rows_of(tab, "Runs")).to_have_count(16)
    tab.get_by_label("Outcome").select_option("with failures")
    expect(tab.get_by_text("No run passes these filters")).to_be_visible()


def test_links_keep_the_branch_and_both_configs(tab, project):
    project.upload(0, [result(1)], config="ucx")
    topic = commit(1, hash=sha("topic"))
    run = project.upload(topic, [result(2)], config="ucx", branch="topic")
    project.upload(topic, [result(3)], config="ofi", branch="topic")
    project.push([commit(0), topic], branch="topic")

    for page, table in [
        ("compare?base=main&head=topic&config=ucx", "Comparison"),
        (f"/runs/{run['id']}", "Results"),
    ]:
        tab.goto(page)
        rows_of(tab, table).get_by_role("link").click()
        expect(tab.get_by_label("Branch")).to_have_value("topic")
        expect(tab.get_by_label("Config")).to_have_value("ucx")

    tab.goto("compare?base=topic&head=topic&config=ucx&base_config=ofi")
    tab.get_by_role("link", name="ofi", exact=True).click()
    expect(tab.get_by_label("Config")).to_have_value("ofi")


def test_figures_tell_of_failures_and_open_on_the_metric_that_was_sought(tab, project):
    def results(number):
        wrong = {"status": "wrong", "message": "differs", "samples": []} if number > 1 else {}
        stuck = {"status": "timeout", "message": "hangs", "samples": [], "metric": "launch"}
        rate = {"metric": "put_rate", "unit": "puts/s", "better": "higher", "params": {"bytes": 64}}
        return [
            result(**wrong),
            result(variant="stuck", **stuck),
            result(199_987_261 * (1 + number / 8), **rate),
        ]

    project.measure(range(5), results)
    notes = tab.get_by_role("status")

    tab.goto("benchmark?metric=solve_time")
    expect(notes.filter(has_text="last commit with a value")).to_contain_text(
        re.compile(f"{sha(4)[:7]}.*Wrong answer")
    )
    expect(notes.filter(has_text="gave no value")).to_contain_text(re.compile("Timed out.*stuck"))

    tab.goto("history?metric=solve_time")
    expect(tab.locator(".annotation", has_text="×")).to_have_count(3)
    tab.get_by_role("combobox", name="Search").fill("put_rate")
    tab.get_by_role("option", name="minigmg put_rate").click()
    expect(tab.get_by_label("Params")).to_have_value('{"bytes":64}')
    expect(tab.get_by_role("figure")).to_contain_text("300 million puts/s")
    expect(tab.locator(".xtick").last).to_have_text("300")


def test_an_index_lists_its_own_configs_alerts_and_marks_the_release(tab, project):
    for config, factor in {"ucx": 1.3, "ofi": 1}.items():
        for number in range(16):
            project.upload(number, [result(noisy(level(number, factor), number))], config=config)
    tag(project, 15, v1=4)
    project.alerts()

    for config, count in {"ucx": 1, "ofi": 0}.items():
        with tab.expect_response(re.compile("/alerts.*after=")) as answer:
            tab.goto(f"index?config={config}&benchmark=minigmg")
        assert len(answer.value.json()["items"]) == count
        expect(tab.locator(".annotation")).to_have_text("◆ v1")


def test_a_claim_that_fails_hides_no_lapsed_one_and_its_chart_comes_into_view(tab, project):
    project.measure(range(8), lambda number: sweep(number, 4e-6))
    project.upload(0, sweep(0, 1e-6), machine="cluster-b")
    project.measure(range(1, 5), lambda _: [result()], machine="cluster-b")
    tab.set_viewport_size({"width": 1000, "height": 500})

    tab.goto("")
    listed = tab.locator("section", has_text="Claims that fail").locator("p")
    expect(listed).to_contain_text(["2× slower than with 512 B", "lapsed, not reported"])

    tab.goto("claims?claim=memory-per-rank")
    expect(tab.get_by_text("The claim memory-per-rank is not measured here")).to_be_visible()
    rows_of(tab, "Claims of consistency").get_by_role("button").last.press("Enter")
    expect(tab.get_by_role("figure")).to_be_in_viewport(ratio=0.5)


def test_bulk_triage_says_what_it_saved_and_a_second_try_gets_past_a_conflict(tab, project):
    first, second, gone = upload_steps(project, {"ft": BAD, "halo": BAD + 3, "rma": BAD + 6})
    project.patch(f"/alerts/{gone['id']}", note="looking")
    project.patch(f"/series/{project.series(benchmark='rma')[0]['id']}/settings", muted=True)
    project.alerts()
    tab.goto("?state=open&state=expected")
    expect(tab.get_by_role("button", name="Open 2")).to_be_visible()
    expect(tab.get_by_text("1 withdrawn alert")).to_be_visible()
    tab.get_by_role("button", name="Select all 2").click()
    bulk = tab.get_by_role("form", name="Triage the selected alerts")
    expect(bulk).to_be_visible()

    project.patch(f"/alerts/{second['id']}", state="expected")
    submit(bulk)
    expect(tab.get_by_text("Nothing was saved")).to_be_visible()
    assert project.service.get(f"/alerts/{first['id']}")["state"] == "open"
    submit(bulk)

    expect(tab.get_by_text("Changed 2 alerts.")).to_be_visible()
    assert len(project.alerts(state="acknowledged")) == 2


def test_a_note_outlives_its_sign_in_and_a_conflicts_error_does_not(tab, project, api):
    upload_step(project)
    route = f"/alerts/{project.alerts()[0]['id']}"
    tab.goto(route[1:])
    form = tab.get_by_role("form", name="Triage")
    note = form.get_by_role("textbox", name="Note")
    note.fill("mine")

    api.delete(f"/tokens/{tab.token['id']}").raise_for_status()
    tab.evaluate("document.querySelector('form[aria-label=Triage]')?.requestSubmit()")
    expect(tab.get_by_text("To see the alert, sign in")).to_be_visible()
    project.patch(route, note="theirs")
    sign_in(tab, project.token("triage", machine="cluster-a")["token"])
    expect(note).to_have_value("mine")

    submit(form)
    expect(form.get_by_role("alert")).to_be_visible()
    tab.get_by_role("button", name="Keep theirs").click()
    expect(note).to_have_value("theirs")
    expect(form.get_by_role("alert")).to_have_count(0)

    tab.goto("settings")
    expect(tab.get_by_role("form", name="This series")).to_be_visible()
    expect(tab.get_by_role("region", name="Project", exact=True)).to_contain_text(
        "for all machines"
    )


def test_a_job_says_why_it_waits_and_a_comparison_leads_to_its_profile(tab, project, service, api):
    tab.goto("")
    expect(tab.get_by_text(f"pgaswatch init --project {project.name} CHECKOUT")).to_be_visible()
    project.upload(0, [result()], machine="imported")
    ask_for_work(project, "cluster-a")
    tab.goto("jobs")
    form = tab.get_by_role("form", name="Start a job")
    expect(form.get_by_label("Machine")).to_have_value("cluster-a")
    submit(form, Base="a", Head="b", Config="ofi")
    expect(tab.get_by_text("No agent for cluster-a (ofi) has asked for work")).to_be_visible()

    ends = {"base": sha(0), "head": sha(1)}
    series = {"benchmark": "ft", "metric": "time", "variant": "default", "ranks": 1}
    slower = {
        "series": series,
        "unit": "s",
        "better": "lower",
        "verdict": "regression",
        "launches": 6,
    }
    job = {
        "key": str(uuid4()),
        "request": {
            "kind": "compare",
            "project": project.name,
            "machine": "north",
            "config": "ucx",
            **ends,
        },
        "result": {"verdict": "regression", "summary": "slower", "comparisons": [slower], **ends},
    }
    number = api.post(f"{project.route}/finished-jobs", json=job).raise_for_status().json()["id"]
    tab.goto(f"{Project(service, api).route}/jobs/{number}")
    expect(tab).to_have_url(re.compile(f"{project.route}/jobs/{number}$"))
    tab.get_by_role("link", name="Profile both builds").click()
    for label, value in {
        "Kind": "explain",
        "Head": sha(1),
        "Machine": "north",
        "Config": "ucx",
    }.items():
        expect(form.get_by_label(label)).to_have_value(value)


def test_corrections_on_a_phone_survive_slips(tab, project):
    project.upload(0, [result(ranks=2**power) for power in range(12)])
    project.upload(1, [result(ranks=2**power) for power in range(12)])
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.goto("corrections")
    made, questions = rows_of(tab, "Corrections, newest first"), []
    tab.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))

    submit(
        tab.get_by_role("form", name="A rename"), **{"Old name": "minigmg", "New name": "minigmh"}
    )
    assert "No series has the benchmark “minigmh”" in questions[0]
    direction = tab.get_by_role("form", name="A direction")
    for _ in range(2):
        with tab.expect_response(re.compile("/settings")):
            direction.get_by_role("button").click()
        expect(direction.get_by_text("Saved.")).to_be_visible()
    expect(made).to_contain_text(["Count higher as better"])
    assert len(project.items(f"{project.route}/corrections")) == 1

    undo = made.get_by_role("button", name="Undo")
    assert undo.bounding_box()["x"] + undo.bounding_box()["width"] < 375
    undo.click()
    expect(direction.get_by_text("Saved.")).to_have_count(0)

    tab.goto("compare")
    expect(tab.get_by_role("figure").get_by_text("Scroll sideways")).to_be_visible()
