"""What hits only some samples or launches: stalls, slow launches, races and crashes."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import noisy, result, sha
from backend.tests.test_jobs import lease, report
from pgaswatch.statistics.history.failure_periods import find_failure_periods
from pgaswatch.system.text.changes import simple_fraction

CULPRIT = 20
WRONG = {"status": "wrong", "message": "bad sum", "samples": []}


def launch_thrice(project, numbers, results_at):
    for number in numbers:
        for launch in range(3):
            project.upload(number, results_at(number, launch))


def stalling(stalled_at, better="lower"):
    def results_at(number):
        costs = [noisy(8 if n < stalled_at(number) else 1, number, n) for n in range(10)]
        samples = costs if better == "lower" else [1 / cost for cost in costs]
        return [result(samples=samples, better=better, unit="s" if better == "lower" else "B/s")]

    return results_at


@pytest.mark.parametrize("better", ["lower", "higher"])
def test_stalled_samples_are_an_alert_until_they_end(project, better):
    results_at = stalling(lambda number: 3 * (CULPRIT <= number < 30), better)
    project.measure(range(30), results_at)

    [alert] = project.alerts()
    assert (alert["shape"], alert["bad_commit"], alert["priority"]) == ("stall", sha(20), "high")
    assert "made 3 in 10 operations of minigmg stall at 1 rank, for 8× as long" in alert["summary"]
    [change] = project.items(f"/alerts/{alert['id']}/changes")
    assert (change["rate"]["before"], change["rate"]["after"]) == ([0, 200], [30, 100])

    project.measure(range(30, 36), results_at)
    assert [(each["id"], each["fixed_commit"]) for each in project.alerts()] == [
        (alert["id"], sha(30))
    ]


def test_more_stalls_in_a_series_that_always_had_some(project):
    project.measure(range(30), stalling(lambda number: 1 if number < CULPRIT else 4))

    assert [(each["shape"], each["bad_commit"]) for each in project.alerts()] == [
        ("stall", sha(20))
    ]


def test_stalls_on_some_nights_all_along_are_noise(project):
    project.measure(range(50), stalling(lambda number: 3 * (random.Random(number).random() < 0.25)))

    assert project.alerts() == []


def test_one_slow_launch_in_three_is_an_alert(project):
    def results_at(number, launch):
        return [result(noisy(2.5 if number >= CULPRIT and not launch else 1, number, launch))]

    launch_thrice(project, range(32), results_at)

    [alert] = project.alerts()
    assert "made minigmg 2.5× slower in about 1 launch of 3 at 1 rank" in alert["summary"]


def racing(number, launch):
    is_hit = CULPRIT <= number < 26 and launch == number % 3
    return [result(noisy(1, number, launch), **WRONG if is_hit else {})]


def test_a_race_is_one_alert_which_stays_open_until_enough_launches_have_passed(project):
    launch_thrice(project, range(CULPRIT + 1), racing)
    [suspected] = project.alerts(suspected=True)
    assert (project.alerts(), "may have made" in suspected["summary"]) == ([], True)

    launch_thrice(project, range(CULPRIT + 1, 26), racing)
    [alert] = project.alerts()
    assert alert["id"] == suspected["id"]
    assert (alert["good_commit"], alert["bad_commit"]) == (sha(17), sha(CULPRIT))
    assert "made minigmg give wrong answers in about 1 launch of 3" in alert["summary"]

    launch_thrice(project, range(26, 28), racing)
    assert [each["state"] for each in project.alerts()] == ["open"]
    launch_thrice(project, range(28, 31), racing)
    assert [(each["state"], each["fixed_commit"]) for each in project.alerts()] == [
        ("fixed", sha(26))
    ]


def test_a_race_is_run_again_and_bisected_only_by_an_agent_that_can(project):
    launch_thrice(project, range(26), racing)
    project.alerts()
    assert lease(project) is None

    job = lease(project, judges_rates=True)
    [suspect] = job["request"]["suspects"]
    assert suspect["intermittent"]["rate"] == pytest.approx(1 / 3)
    found = {"series": suspect["series"], "unit": "s", "better": "lower", "verdict": "broke"}
    found |= {"intermittent": {"rate": 0.4}, "message": "8 of 20 launches failed, against 0 of 20"}
    outcome = {"verdict": "broke", "summary": "-", "head": sha(CULPRIT), "comparisons": [found]}
    report(project, job, state="done", result=outcome)

    assert "and a re-run confirmed it" in project.alerts()[0]["summary"]
    assert lease(project) is None
    bisection = lease(project, judges_rates=True)["request"]
    assert (bisection["kind"], bisection["suspects"][0]["intermittent"]["rate"]) == ("bisect", 0.4)


@pytest.mark.parametrize(
    ("fault", "words"), [({}, "A slow host (n2,"), (WRONG, "A faulty host (n2, which every failed")]
)
def test_a_host_that_every_hit_launch_had_is_blamed_in_place_of_a_commit(project, fault, words):
    for number in range(32):
        for launch in range(3):
            is_hit = number >= CULPRIT and launch == 2
            timing = result(noisy(2.5 if is_hit else 1, number, launch), **fault if is_hit else {})
            project.upload(number, [timing], context={"hosts": ["head", f"n{launch}"]})

    [alert] = project.alerts()

    assert (alert["cause"], alert["summary"][: len(words)]) == ("machine", words)


def periods(outcomes):
    failures = np.array([each == "x" for each in outcomes], int)
    found = find_failure_periods(failures, np.ones(len(outcomes), int))
    return [(period.first_bad, period.recovered) for period in found]


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ("...xx.", [(3, 5)]),
        ("...x" + "." * 15 + "xx", [(3, 4), (19, None)]),
        ("...x.xx..x.x..", [(3, None)]),
        ("xx...", []),
    ],
)
def test_failures_share_a_period_if_one_rate_explains_them(outcomes, expected):
    assert periods(outcomes) == expected


def test_a_crash_on_two_nights_in_five_is_nearly_always_one_period():
    counts = [
        len(periods("." * 40 + "x" + "".join(random.Random(seed).choices("xx...", k=40))))
        for seed in range(200)
    ]

    assert counts.count(1) >= 192


@given(st.floats(0.001, 1))
def test_a_simple_fraction_is_near_its_share(share):
    some, of = simple_fraction(share)

    assert some / of == pytest.approx(share, abs=min(0.051, share / 2.9))
