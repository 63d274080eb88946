"""Triage, corrections and re-runs that meet."""

from functools import partial

import pytest

from backend.tests.episodes import CRASH, Episode, Story
from backend.tests.generated import commit, noisy, result, sha
from backend.tests.test_jobs import finish, lease


@pytest.fixture
def story(service, api):
    return partial(Story, service, api)


@pytest.mark.parametrize("into", ["crash", "slowdown"])
@pytest.mark.parametrize("first_to_recover", ["ft", "gups"])
def test_a_merged_alert_is_as_bad_as_its_worst_part_until_all_are_fixed(
    story, into, first_to_recover
):
    ends = {"ft": 26, "gups": 26} | {first_to_recover: 18}
    project = story(ft=Episode(1.2, 10, ends["ft"]), gups=Episode(CRASH, 10, ends["gups"]))
    project.advance(16)
    pair = [project.alert_on("gups", "failure"), project.alert_on("ft", "regression")]

    merged = project.merge(*(pair if into == "crash" else pair[::-1]))
    assert (merged["kind"], merged["priority"]) == ("failure", "high")
    assert "made gups fail" in merged["summary"]
    assert "made ft 20% slower" in merged["summary"]

    project.advance(24)
    half = project.alert_on("gups", "failure")
    remaining = "failure" if first_to_recover == "ft" else "regression"
    assert (half["id"], half["state"], half["kind"]) == (merged["id"], "open", remaining)

    project.advance(32)
    whole = project.alert_on("gups", "failure")
    assert (whole["state"], whole["fixed_commit"]) == ("fixed", sha(26))


def test_a_regression_merged_into_an_improvement_stays_one_and_both_commits_are_named(story):
    project = story(ft=Episode(0.85, 8), gups=Episode(1.12, 14))
    project.advance(20)

    merged = project.merge(
        project.alert_on("ft", "improvement"), project.alert_on("gups", "regression")
    )

    assert (merged["kind"], merged["good_commit"], merged["bad_commit"]) == (
        "regression",
        sha(7),
        sha(14),
    )
    slower, faster = merged["summary"].split("; also, ")
    assert slower.startswith(f"Commit {sha(14)[:7]} (“Change 14”) made gups 12% slower")
    assert faster.startswith(f"commit {sha(8)[:7]} (“Change 8”) made ft ")


def test_a_part_that_also_broke_a_claim_is_judged_as_if_it_had_arrived_alone(story):
    project = story()
    claim = {"name": "near", "benchmark": "halo", "subject": "fine", "reference": "bulk"}
    project.post(f"{project.route}/claims", **claim, at_least=0.5)

    def results_at(number):
        fine = 1 if number < 10 else 2.5 if number < 20 else 1.45
        values = {("halo", "fine"): fine, ("halo", "bulk"): 1, ("ft", "bulk"): min(fine, 1.1)}
        return [
            result(noisy(value, name, number), benchmark=name[0], variant=name[1])
            for name, value in values.items()
        ]

    project.measure(range(20), results_at)
    [alert] = project.alerts()
    [fine] = project.series(variant="fine")

    part = project.post(f"/alerts/{alert['id']}/split", series=[fine["id"]])
    assert (part["shape"], part["priority"], part["broken_claims"]) == ("step", "high", ["near"])
    assert "2.5× slower" in part["summary"]

    project.measure(range(20, 28), results_at)
    assert {each["id"]: each["state"] for each in project.alerts()}[part["id"]] == "open"


def test_undoing_a_merge_after_a_split_leaves_no_stale_note_and_no_duplicate(story):
    project = story(ft=Episode(1.12, 8), gups=Episode(1.12, 14))
    project.advance(20)
    host, absorbed = (project.alert_on(name, "regression") for name in ("ft", "gups"))
    project.patch(f"/alerts/{absorbed['id']}", note="first guess")
    project.merge(host, absorbed)
    part = project.split(host, "gups")
    project.patch(f"/alerts/{part['id']}", note="the real cause")

    project.unmerge(absorbed)

    assert {each["id"]: (each["note"], each["withdrawn"]) for each in project.advance(21)} == {
        host["id"]: ("", False),
        absorbed["id"]: ("the real cause", False),
    }


def test_a_part_of_a_fixed_alert_opens_when_its_recovery_is_retracted(story):
    project = story(ft=Episode(1.12, 8, 18), gups=Episode(1.12, 8, 18))
    project.advance(24)
    part = project.split(project.alert_on("ft", "regression"), "ft")
    assert part["state"] == "fixed"

    project.retract(18, 23)

    assert project.alert_on("ft", "regression")["state"] == "open"


def test_a_reopened_alert_stays_open_through_a_merge_and_its_undo(story):
    project = story(ft=Episode(1.12, 8, 18), gups=Episode(1.12, 14))
    project.advance(24)
    host, absorbed = (project.alert_on(name, "regression") for name in ("ft", "gups"))
    project.patch(f"/alerts/{host['id']}", state="open")

    project.merge(host, absorbed)
    project.unmerge(absorbed)

    assert project.alert_on("ft", "regression")["state"] == "open"


def test_what_reruns_found_stays_until_another_replaces_it(story):
    project = story(ft=Episode(1.12, 12))
    project.push([commit(number) for number in range(20)])
    project.measure([*range(10), *range(14, 20)], project.results_at)
    finish(project, lease(project), "regression")
    finish(project, lease(project), "found", good_commit=sha(11), bad_commit=sha(12))
    explained = {"series": {"benchmark": "ft", "metric": "solve_time"}}
    finish(project, lease(project, kinds=["explain"]), "measured", explanation=explained)
    [proved] = project.alerts()
    assert (proved["bad_commit"], proved["explanation"]["verdict"]) == (sha(12), "explained")

    job = project.post(f"/alerts/{proved['id']}/confirm")
    assert project.alerts() == [proved]
    project.post(f"/jobs/{job['id']}/cancel")
    assert project.alerts() == [proved]

    project.post(f"/alerts/{proved['id']}/confirm")
    finish(project, lease(project), "unchanged", slowdown=0)
    [refuted] = project.alerts()
    assert refuted["confirmation"]["verdict"] == "not_reproduced"
    assert refuted["bisection"] is refuted["explanation"] is None


def test_a_confirmation_goes_with_the_series_that_it_launched(story):
    project = story(ft=Episode(1.5, 10), gups=Episode(1.1, 10))
    [alert] = project.advance(16)
    finish(project, lease(project), "regression")

    part = project.split(alert, "ft")

    assert part["confirmation"]["verdict"] == "confirmed"
    assert project.alert_on("gups", "regression")["confirmation"] is None


@pytest.mark.parametrize(("second", "left"), [((9, 11), {9, 10, 11}), ((11, 11), {11})])
def test_a_run_stays_retracted_while_any_retraction_holds_it(story, second, left):
    project = story(ft=Episode(1, 0))
    project.advance(14)
    first = project.retract(10, 12)
    project.retract(*second)

    project.undo(first)

    counted = [point["commit"] for point in project.history()]
    assert counted == [sha(number) for number in range(14) if number not in left]


def settings_of(project, benchmark):
    settings = project.api.get(f"/series/{project.series_id(benchmark)}/settings").json()
    return settings["muted"], settings["smallest_change"]


def test_settings_follow_a_join_and_its_undo(story):
    project = story(old=Episode(1, 0), new=Episode(1, 0))
    project.advance(3)
    project.patch(f"/series/{project.series_id('old')}/settings", muted=True, smallest_change=0.3)

    join = project.rename("old", "new")
    assert settings_of(project, "new") == (True, 0.3)

    project.undo(join)
    assert (settings_of(project, "old"), settings_of(project, "new")) == (
        (True, 0.3),
        (False, None),
    )


def test_what_was_set_under_a_new_name_goes_back_with_the_undo(story):
    project = story(old=Episode(1, 0))
    project.advance(3)
    project.patch(f"/series/{project.series_id('old')}/settings", muted=True)
    join = project.rename("old", "new")
    project.patch(f"/series/{project.series_id('new')}/settings", muted=False, smallest_change=0.3)

    project.undo(join)

    assert settings_of(project, "old") == (False, 0.3)


def test_reopening_an_expected_drift_brings_it_back(project):
    project.measure(range(60), lambda at: [result(noisy(1.002**at, at, deviation=0.01))])
    [drift] = project.alerts()
    project.patch(f"/alerts/{drift['id']}", state="expected")
    project.alerts()

    project.patch(f"/alerts/{drift['id']}", state="open")

    assert project.alerts() == [drift]
