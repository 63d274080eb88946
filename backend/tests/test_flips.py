"""Series that flip between levels, steps with an off neighbour, and noisy ramps."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import commit, level, noisy, result, sha
from backend.tests.test_steps import find_steps, history, indices, launches_of, seeds
from pgaswatch.documents.runs import label_hash
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch.statistics.history.grouping import Evidence, Span, group_steps
from pgaswatch.statistics.history.steps import find_changes

TWO_LEVELS = ([12.7] * 9 + [14.7] * 7) * 4


def held(*periods):
    return [value for value, commits in periods for _ in range(commits)]


@given(seeds, st.floats(0, 0.3), st.booleans())
def test_a_commit_beside_a_large_step_goes_with_the_nearer_value(seed, share, is_before):
    neighbours = [1.3**share, 1.3] if is_before else [1.0, 1.3 ** (1 - share)]

    steps = find_steps(history([1.0] * 11 + neighbours + [1.3] * 11, seed))

    assert [step.index for step in steps if step.size > 0.1] == [12]


def test_flips_between_two_levels_are_no_steps_but_a_step_of_both_is():
    assert indices(history(TWO_LEVELS, seed=1, deviation=0.005)) == []
    both = TWO_LEVELS + [1.5 * value for value in TWO_LEVELS]
    assert indices(history(both, seed=1, deviation=0.005)) == [len(TWO_LEVELS)]


def test_a_third_visit_to_any_of_several_levels_is_no_step():
    learning = held(*[(1.0, 12), (1.1, 12), (1.45, 12)] * 2)
    later = held((1.1, 12), (1.0, 12), (1.45, 12), (1.0, 12), (2.0, 12))

    found = indices(history(learning + later, seed=1, deviation=0.004))

    assert [index for index in found if index >= len(learning)] == [len(learning) + 48]


@pytest.mark.parametrize(
    "before",
    [
        held((1.0, 20), (1.3, 20), (1.0, 20)),
        held((1.3, 15), (2.2, 15), (1.3, 15), (1.0, 15)),
    ],
    ids=["of a regression", "to a new value"],
)
def test_the_undoing_of_a_fix_is_a_step(before):
    assert indices(history(before + [1.3] * 10, seed=1, deviation=0.004))[-1] == len(before)


def test_a_noisy_ramp_is_a_drift_and_rarely_has_a_step():
    steps = 0
    for seed in range(30):
        rng = random.Random(seed)
        means = [1.8 * 3.9 ** (at / 140) * math.exp(rng.random() < 0.1) for at in range(140)]
        launches = launches_of(history(means, seed, deviation=0.12))
        detected = find_changes(launches)
        steps += len(detected.steps)
        assert find_drift(launches, detected, 0, 0).effect.size > 0

    assert steps <= 4


def test_faint_steps_do_not_narrow_a_range():
    clear = Evidence(40, likeliest=Span(5, 6), possible=Span(4, 7))
    faint = Evidence(5, likeliest=Span(4, 5), possible=Span(4, 5))
    strong = Evidence(30, likeliest=Span(5, 6), possible=Span(5, 9))

    assert group_steps([clear, faint])[0].possible == Span(4, 7)
    assert group_steps([clear, strong])[0].possible == Span(5, 7)


def test_an_unstable_series_is_listed_and_only_a_new_value_raises_an_alert(project):
    values = [*TWO_LEVELS, 12.7, *[22.0] * 6]

    def results_at(number):
        return [result(noisy(values[number], number)), result(noisy(1.0, -number), benchmark="ft")]

    project.measure(range(len(TWO_LEVELS) + 1), results_at)
    assert project.alerts() == project.alerts(suspected=True) == []
    [unstable] = project.items(f"{project.route}/unstable-series")
    assert (unstable["benchmark"], unstable["switches"]) == ("minigmg", 7)
    assert unstable["mode_ratio"] == pytest.approx(14.7 / 12.7, rel=0.01)

    project.measure(range(len(TWO_LEVELS) + 1, len(values)), results_at)
    [alert] = project.alerts()
    assert alert["bad_commit"] == sha(len(TWO_LEVELS) + 1)
    assert "went from 14.7 s to 22 s" in alert["summary"]


def test_a_first_flip_beside_those_of_its_siblings_is_low_and_a_new_level_is_not(project):
    def results_at(number):
        flipped = number // 20 % 2
        levels = [
            1.3**flipped,
            1.4 ** (1 - flipped),
            1.35 if number >= 100 else 1,
            level(number, 2.2, 120),
        ]
        return [result(noisy(each, number, n), params={"n": n}) for n, each in enumerate(levels)]

    project.measure(range(130), results_at)

    found = {
        alert["bad_commit"]: alert for alert in project.alerts() if alert["kind"] == "regression"
    }
    assert (found[sha(100)]["priority"], found[sha(120)]["priority"]) == ("low", "high")
    assert "flipped at the same commit" in found[sha(100)]["priority_reason"]
    assert found[sha(120)]["series_count"] == 1


def test_a_commit_halfway_up_a_step_leaves_a_range(project):
    values = held((1.0, 11), (1.3**0.5, 1), (1.3, 11))
    project.measure(range(len(values)), lambda number: [result(noisy(values[number], number))])

    [alert] = project.alerts()

    assert (alert["good_commit"], alert["bad_commit"]) == (sha(10), sha(12))
    assert alert["summary"].startswith(f"A commit in {sha(10)[:7]}..{sha(12)[:7]} made")


@pytest.mark.parametrize("is_label", [False, True])
def test_without_parents_only_labels_are_known_to_be_neighbours(project, is_label):
    for number, value in enumerate(held((1.0, 11), (1.06, 1), (1.3, 12))):
        label = {"hash": label_hash(f"c{number}"), "subject": f"c{number}"} if is_label else {}
        project.upload(commit(number, parents=[], **label), [result(noisy(value, number))])

    [alert] = project.alerts()

    who = "Release c12" if is_label else f"A commit in {sha(11)[:7]}..{sha(12)[:7]}"
    assert alert["summary"].startswith(f"{who} made")
