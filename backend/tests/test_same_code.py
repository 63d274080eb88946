"""Commits whose code is a neighbour's, and batches that an anchor ties together."""

from uuid import uuid4

import pytest

from backend.tests.generated import BAD, level, night, noisy, result, sha
from backend.tests.test_jobs import finish, lease

COUNT = {"metric": "solve_instructions", "unit": "instructions"}


def measure(project, code_at, factor_at=level, skipped=(), counts_at=None):
    for number in range(20):
        results = [result(noisy(factor_at(number), number))]
        results += [result(counts_at(number), **COUNT)] if counts_at else []
        code = {"minigmg": code_at(number)}
        project.upload(number, [] if number in skipped else results, code=code)


def two_codes(number):
    return "new" if number >= BAD else "old"


def test_a_commit_with_the_same_code_is_no_measurement_and_is_never_blamed(project):
    skipped = (BAD - 2, BAD - 1, BAD + 1, 17, 18, 19)
    measure(project, two_codes, skipped=skipped)

    [alert] = project.alerts()
    [series] = project.series()

    assert (alert["good_commit"], alert["bad_commit"]) == (sha(BAD - 1), sha(BAD))
    assert alert["summary"].startswith(f"Commit {sha(BAD)[:7]}")
    assert len(project.history()) == 20 - len(skipped)
    same = project.items(f"/series/{series['id']}/same-code")
    assert [each["commit"] for each in same] == [sha(number) for number in skipped]
    assert project.items(f"{project.route}/stopped-series") == []


def test_the_first_commit_with_a_code_is_blamed_even_if_a_later_one_was_launched(project):
    measure(project, two_codes, skipped=(BAD, BAD + 1))

    [alert] = project.alerts()

    assert (alert["good_commit"], alert["bad_commit"]) == (sha(BAD - 1), sha(BAD))


def test_a_neighbours_launches_stand_for_it_in_comparisons_and_curves(project):
    measure(project, two_codes, skipped=(BAD - 1, 19))
    project.alerts()

    [compared] = project.items(f"{project.route}/compare", base=sha(BAD - 1), head=sha(19))
    [point] = project.items(f"{project.route}/scaling", commit=sha(19))

    assert compared["verdict"] == "regression"
    assert compared["base"] == noisy(1, BAD - 2)
    assert compared["head"] == point["value"] == noisy(1.12, 18)


def test_a_benchmark_that_is_skipped_while_others_go_on_has_not_stopped(project):
    for number in range(12):
        launched = ["gups", "ft"] if number < 6 else ["gups"]
        results = [result(benchmark=name) for name in launched]
        project.upload(number, results, code=dict.fromkeys(launched, "same"))
        if number >= 6:
            project.upload(number, [], code={"ft": "same"})

    assert project.items(f"{project.route}/stopped-series") == []


def test_a_run_without_results_must_name_its_code_and_comes_back_as_sent(project):
    refused = project.api.post("/runs", json=project.run(0, []))
    run = project.upload(0, [], code={"gups": "a"})

    assert refused.status_code == 422
    assert "at least 1 result" in refused.text
    assert project.api.post("/runs", json=run).status_code == 200
    assert project.api.get(f"/runs/{run['id']}").json()["code"] == {"gups": "a"}


def test_a_step_in_unchanged_code_is_layout_and_counts_as_a_false_alarm(project):
    measure(project, lambda number: "same", lambda number: level(number, 1.5))

    [alert] = project.alerts()
    [accuracy] = project.items(f"{project.route}/accuracy")

    assert (alert["cause"], alert["priority"]) == ("layout", "low")
    assert "where the code is the same" in alert["summary"]
    assert lease(project) is None
    assert (accuracy["trials"], accuracy["false_alarms"]) == (19, 1)
    assert [family["detectable_size"] for family in accuracy["families"]] == ["1.5%"]


def test_a_count_that_moves_outweighs_the_digest(project):
    measure(project, lambda number: "same", counts_at=lambda number: 400 * level(number, 1.03))

    [alert] = project.alerts()

    assert (alert["cause"], alert["priority"], alert["series_count"]) == ("runtime", "normal", 2)


@pytest.mark.parametrize(
    ("verdict", "is_same", "is_shuffled", "cause"),
    [
        ("unchanged", True, True, "layout"),
        ("regression", True, False, "layout"),
        ("regression", True, True, "runtime"),
        ("regression", False, False, "runtime"),
    ],
)
def test_a_rerun_that_finds_the_same_code_clears_what_does_not_hold_across_layouts(
    project, verdict, is_same, is_shuffled, cause
):
    project.measure(range(16), lambda number: [result(noisy(level(number), number))])
    symbols = [] if is_same else [{"name": "put", "is_data": False, "commits": [sha(BAD)]}]
    found = {
        "symbols": symbols,
        "count": len(symbols),
        "is_same": is_same,
        "is_shuffled": is_shuffled,
    }

    finish(project, lease(project), verdict, code_changes=found)

    [alert] = project.alerts()
    assert (alert["cause"], alert["confirmation"]["code_changes"]) == (cause, found)


def measure_batch(project, numbers, mood, anchors=(), factor_at=lambda number: 1, **changes):
    fields = {"batch": str(uuid4()), **changes}
    for launch in range(3):
        for number in (*numbers, *(anchors if launch else ())):
            results = [
                result(
                    noisy(mood * factor_at(number), number, launch, size, mood, deviation=0.02),
                    params={"size": size},
                )
                for size in range(8)
            ]
            project.upload(number, results, started_at=night(max(numbers), launch / 60), **fields)


@pytest.mark.parametrize(
    ("anchors", "cause", "priority"), [((), "runtime", "normal"), ((11,), "machine", "low")]
)
def test_a_step_that_an_anchor_takes_too_is_the_machines_mood(project, anchors, cause, priority):
    measure_batch(project, range(12), 1)
    measure_batch(project, range(12, 17), 1.16, anchors)

    [alert] = project.alerts()

    assert (alert["cause"], alert["priority"], alert["series_count"]) == (cause, priority, 8)


def test_a_gap_that_is_filled_in_another_mood_blames_no_commit(project):
    measure_batch(project, [*range(10), *range(20, 30)], 1)
    measure_batch(project, range(10, 20), 1.16, anchors=(9, 20))

    assert [alert["cause"] for alert in project.alerts()] == ["machine", "machine"]


def test_an_anchor_that_stays_leaves_the_step_to_the_commit(project):
    measure_batch(project, range(12), 1, environment={"kernel": "old"})
    slower = {"factor_at": lambda number: level(number, 1.16, 12), "environment": {"kernel": "new"}}
    measure_batch(project, range(12, 17), 1.001, (11,), **slower)

    [alert] = project.alerts()

    assert (alert["cause"], alert["bad_commit"]) == ("runtime", sha(12))


def test_a_new_kernel_is_still_named_when_an_anchor_ran_on_both(project):
    measure_batch(project, range(12), 1, environment={"kernel": "old"})
    measure_batch(project, range(12, 17), 1.16, (11,), environment={"kernel": "new"})

    [alert] = project.alerts()

    assert alert["cause"] == "machine"
    assert "kernel went from old to new" in alert["summary"]
