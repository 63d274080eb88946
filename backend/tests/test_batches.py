"""Steps between neighbours that were measured in the same batch."""

import math
import random
from uuid import uuid4

import pytest

from backend.tests.generated import night, noisy, result, sha


def measure_batch(project, numbers, results_at, launches=3, **changes):
    batch = str(uuid4())
    for launch in range(launches):
        for number in numbers:
            started_at = night(numbers[0], hours=launch / 60 + number / 10_000)
            fields = {"batch": batch, "started_at": started_at, **changes}
            project.upload(number, results_at(number, launch), **fields)


def placed(factors, seed=0):
    """A third of the launches land badly, which slows all of their series by 2 to 3 times."""

    def results_at(number, launch):
        chance = random.Random(repr((seed, number, launch)))
        placement = chance.uniform(2, 3) if chance.random() < 1 / 3 else 1
        factor = factors[number] * placement * math.exp(abs(chance.gauss(0, 0.15)))
        return [
            result(noisy(factor, number, launch, size, deviation=0.05), params={"size": size})
            for size in range(30)
        ]

    return results_at


def steady(factors, **changes):
    return lambda number, launch: [
        result(noisy(factors[number], number, launch, deviation=0.02), **changes)
    ]


def outline(alerts):
    return sorted((alert["kind"], alert["bad_commit"], alert["state"]) for alert in alerts)


def test_two_commits_are_enough_and_a_changed_environment_is_not_the_machine(project):
    batch = str(uuid4())
    for launch in range(3):
        for number in (0, 1):
            facts = {"batch": batch, "environment": {"compiler": f"g++ 1{number}"}}
            project.upload(number, steady([1, 8])(number, launch), **facts)

    [alert] = project.alerts()

    assert (alert["kind"], alert["cause"], alert["bad_commit"]) == ("regression", "runtime", sha(1))


def test_commits_of_different_batches_are_not_compared(project):
    for number in (0, 1):
        measure_batch(project, [number], steady([1, 8]))

    assert project.alerts() == []


def test_a_level_that_lasts_one_commit_is_an_alert_which_its_return_fixes(project):
    measure_batch(project, range(6), steady([1, 1, 8, 1, 1, 1]))

    assert outline(project.alerts()) == [
        ("improvement", sha(3), "open"),
        ("regression", sha(2), "fixed"),
    ]


def test_a_return_in_later_batches_fixes_it_too(project):
    factors = [1, 8, 1, 1, 1]
    for numbers in ([0, 1], [2], [3], [4]):
        measure_batch(project, numbers, steady(factors))

    assert outline(project.alerts()) == [("regression", sha(1), "fixed")]


def test_ten_launches_show_a_smaller_step(project):
    measure_batch(project, range(2), steady([1, 1.15]), launches=10)

    assert outline(project.alerts()) == [("regression", sha(1), "open")]


def test_a_step_that_the_history_shows_too_is_one_change(project):
    measure_batch(project, range(12), steady([1] * 6 + [3] * 6))

    [alert] = project.alerts()

    assert alert["bad_commit"] == sha(6)
    assert len(project.items(f"/alerts/{alert['id']}/changes")) == 1


@pytest.mark.parametrize("seed", range(4))
def test_launches_that_land_badly_raise_nothing(project, seed):
    measure_batch(project, range(5), placed([1] * 5, seed))

    assert project.alerts() == []


def test_a_large_step_shows_through_them(project):
    measure_batch(project, range(5), placed([1, 1, 1, 8, 8], seed=1))

    assert outline(project.alerts()) == [("regression", sha(3), "open")]


def test_disturbed_launches_are_kept_but_decide_nothing(project):
    def results_at(number, launch):
        is_disturbed = number == 1 or launch == 0
        value = noisy(1000 if is_disturbed else 1, number, launch)
        return [result(value, disturbed=is_disturbed, denied=0.5 * is_disturbed)]

    measure_batch(project, range(2), results_at)

    assert project.alerts() == project.alerts(suspected=True) == []
    assert project.items(f"{project.route}/compare", base=sha(0), head=sha(1)) == []
    shown = [(round(point["high"], -1), point["disturbed_launches"]) for point in project.history()]
    assert shown == [(0, 1), (1000, 3)]


@pytest.mark.parametrize("denied", [None, 0.0, 0.4])
def test_a_run_reads_back_and_can_be_sent_again(project, denied):
    facts = {"batch": str(uuid4()), "runtime": {"device": "ch4"}, "dependencies": {"ucx": "1.15"}}
    run = project.upload(0, [result(denied=denied, disturbed=bool(denied))], **facts)

    stored = project.api.get(f"/runs/{run['id']}").json()

    assert {name: stored[name] for name in facts} == facts
    [own] = stored["results"]
    assert (own["denied"], own["disturbed"]) == (denied, bool(denied))
    assert project.api.post("/runs", json=run).status_code == 200


def test_a_few_slow_launches_in_ten_do_not_hide_a_step(project):
    def results_at(number, launch):
        placement = 2.5 if launch in (1 + number, 6) else 1
        return [result(noisy([1, 1.4][number] * placement, number, launch, deviation=0.02))]

    measure_batch(project, range(2), results_at, launches=10)

    assert outline(project.alerts()) == [("regression", sha(1), "open")]


def test_an_incremental_analysis_finds_it_at_the_end_of_a_long_history(project):
    def results_at(number, launch=0):
        def value(size):
            return noisy(
                8 if (number, size) == (53, 0) else 1, number, launch, size, deviation=0.02
            )

        return [
            result(value(size), benchmark=f"family-{size % 10}", params={"size": size})
            for size in range(1000)
        ]

    project.measure(range(52), results_at)
    assert project.alerts() == []

    measure_batch(project, range(52, 55), results_at)

    expected = [("improvement", sha(54), "open"), ("regression", sha(53), "fixed")]
    assert outline(project.alerts()) == expected
    project.patch(project.route, smallest_change=0.015)
    assert outline(project.alerts()) == expected


def test_a_comparison_does_not_take_the_steps_of_a_few_releases_for_noise(project):
    measure_batch(project, range(6), steady([1, 1.1, 7, 9, 3, 20]))
    project.alerts()

    [compared] = project.items(f"{project.route}/compare", base=sha(1), head=sha(2))

    assert compared["verdict"] == "regression"
