import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.documents import MAX_SAMPLE
from pgaswatch_server.statistics.grouping import Evidence, Span, group_steps
from pgaswatch_server.statistics.steps import SHORTEST_STRETCH, find_steps

seeds = st.integers(0, 10**6)


def history(levels, seed, deviation=0.01, launches=1):
    rng = random.Random(seed)
    return [[it * math.exp(rng.gauss(0, deviation)) for _ in range(launches)] for it in levels]


def indices(values):
    return [step.index for step in find_steps(values)]


@given(seeds, st.integers(8, 60), st.integers(4, 60), st.sampled_from([0.5, 0.8, 1.3, 10.0]))
def test_a_clear_step_is_found_at_its_commit_with_its_size(seed, before, after, factor):
    steps = find_steps(history([1.0] * before + [factor] * after, seed))

    [step] = [step for step in steps if step.index == before]
    assert step.after / step.before == pytest.approx(factor, rel=0.04)


@given(seeds, st.sampled_from([1e-9, 1e9]))
def test_neither_the_unit_nor_inverting_a_time_into_a_rate_matters(seed, scale):
    times = history([1.0] * 20 + [1.05] * 20, seed)

    assert indices([[scale / value] for [value] in times]) == indices(times)


@given(seeds, st.integers(0, 28), st.sampled_from([1, 2]))
def test_one_or_two_bad_nights_are_no_step(seed, first, nights):
    levels = [3.0 if first <= at < first + nights else 1.0 for at in range(30)]

    assert indices(history(levels, seed, deviation=0.003)) == []


@given(st.lists(st.lists(st.floats(0, MAX_SAMPLE), min_size=1, max_size=3), max_size=30))
def test_any_valid_history_gives_well_formed_steps(values):
    for step in find_steps(values):
        assert step.start + SHORTEST_STRETCH <= step.index <= step.end - SHORTEST_STRETCH
        assert step.start < step.earliest <= step.index <= step.latest < step.end <= len(values)
        assert step.before != step.after
        assert 0 <= step.p_value < 1


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([], []),
        ([1, 2], []),
        ([0] * 12, []),
        ([7] * 12, []),
        ([1000] * 6 + [1001] * 6, []),
        ([64] * 6 + [128] * 6, [6]),
        ([0] * 6 + [3] * 6 + [0] * 6, [6, 12]),
    ],
)
def test_exact_counts(values, expected):
    assert indices([[value] for value in values]) == expected


@pytest.mark.parametrize("length", [8, 12, 100])
def test_quiet_series_rarely_show_a_step(length):
    alarms = sum(bool(indices(history([1.0] * length, seed, 0.05))) for seed in range(500))

    assert alarms <= 500 * 0.03


def test_commits_that_agree_better_than_their_own_launches_show_no_step():
    mostly_fast, mostly_slow = [78.0, 78.0, 110.0], [78.0, 110.0, 110.0]

    assert indices([mostly_fast] * 8 + [mostly_slow] * 4) == []
    assert indices([[78.0] * 3] * 8 + [[110.0] * 3] * 4) == [8]


def test_a_step_that_noise_displaced_joins_the_clear_one():
    displaced = Evidence(1e-4, likeliest=Span(4, 5), possible=Span(3, 7))
    clear = Evidence(1e-9, likeliest=Span(5, 6), possible=Span(5, 6))
    separate = Evidence(1e-8, likeliest=Span(8, 9), possible=Span(8, 9))

    groups = group_steps([displaced, clear, separate])

    assert [(group.members, group.likeliest) for group in groups] == [
        ([1, 0], Span(5, 6)),
        ([2], Span(8, 9)),
    ]
