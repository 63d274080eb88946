import math
import random
from bisect import bisect
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.statistics.constants import ALERT_LOG_ODDS, SHORTEST_LEVEL
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch.statistics.history.grouping import Evidence, Span, group_steps
from pgaswatch.statistics.history.ratios import judge
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.budget import convincing
from pgaswatch.statistics.model.effects import Effect
from pgaswatch.statistics.model.launches import Launches, costs_of
from pgaswatch.statistics.model.newest import newest_step
from pgaswatch.statistics.model.segmentation import best_change_points, running_totals

seeds = st.integers(0, 10**6)


def history(levels, seed, deviation=0.01, launches=1):
    rng = random.Random(seed)
    return [[mean * math.exp(rng.gauss(0, deviation)) for _ in range(launches)] for mean in levels]


def launches_of(values):
    costs = costs_of(np.array([each for commit in values for each in commit], float), "lower")
    return Launches.from_flat(costs, np.array([len(commit) for commit in values], np.intp))


def find_steps(values):
    return find_changes(launches_of(values)).steps


def indices(values):
    return [step.index for step in find_steps(values)]


@given(seeds, st.integers(8, 60), st.integers(4, 60), st.sampled_from([0.5, 0.8, 1.3, 10.0]))
def test_a_clear_step_is_found_at_its_commit_with_its_size(seed, before, after, factor):
    steps = find_steps(history([1.0] * before + [factor] * after, seed))

    [step] = [step for step in steps if step.index == before]
    assert math.exp(step.size) == pytest.approx(factor, rel=0.04)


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
        assert step.start + SHORTEST_LEVEL <= step.index <= step.end - SHORTEST_LEVEL
        assert step.start < step.earliest <= step.index <= step.latest < step.end <= len(values)
        assert step.size != 0
        assert 0 < step.evidence < math.inf
    if values:
        launches = launches_of(values)
        detected = find_changes(launches)
        newest, drift = (
            newest_step(launches, 0.04),
            find_drift(launches, detected, 0, 0),
        )
        assert all(math.isfinite(found.evidence) for found in (newest, drift) if found)


@given(seeds, st.integers(1, 7))
def test_the_segmentation_is_the_best_of_all(seed, length):
    fit = np.random.default_rng(seed).normal(0, 2, (length, 3))

    def score(points):
        stretches = pairwise([0, *points, length])
        return sum(fit[start:end].sum(axis=0).max() for start, end in stretches) - 1.5 * len(points)

    every = (points for count in range(length) for points in combinations(range(1, length), count))
    assert score(best_change_points(running_totals(fit), 1.5)) == pytest.approx(
        max(map(score, every))
    )


def test_a_long_history_gives_each_step_once_also_at_the_seams_of_its_windows():
    places = list(range(37, 20_000, 101))
    levels = [1.3 ** bisect(places, at) for at in range(20_030)]

    assert [step.index for step in find_steps(history(levels, seed=1)) if step.size > 0.1] == places


def test_a_step_that_also_adds_noise_is_found():
    quiet, loud = [1.0] * 100, [1.5] * 6
    found = [indices(history(quiet, seed, 0.004) + history(loud, seed, 0.07)) for seed in range(50)]

    assert sum(100 in each for each in found) >= 45


@given(seeds, st.sampled_from([3, 4]))
def test_a_brief_spell_is_no_step_and_hides_none(seed, nights):
    def large(after):
        levels = [1.0] * 30 + [2.0] * nights + [after] * 30
        return [step for step in find_steps(history(levels, seed, 0.003)) if abs(step.size) > 0.1]

    assert large(1.0) == []
    [step] = large(1.3)
    assert math.exp(step.size) == pytest.approx(1.3, rel=0.02)
    assert (step.earliest, step.latest) == (30, 30 + nights)


@pytest.mark.parametrize("commits", [3, 8])
def test_intervals_of_a_step_cover_the_truth(commits):
    sides = np.random.default_rng(1).normal(0, 0.02, (1_000, 8 + commits))
    effects = [Effect.between(each[:8], each[8:] + 0.1) for each in sides]

    assert 0.93 < np.mean([abs(size - 0.1) <= margin for size, margin in effects]) < 0.995


def test_intervals_of_a_ratio_cover_the_truth():
    rng = random.Random(1)
    judged = [
        judgement
        for runs in (1, 3) * 50
        for judgement in judge([[rng.gauss(0, 0.1) for _ in range(runs)] for _ in range(20)], 1.0)
    ]

    assert 0.92 < sum(judgement.verdict == "undecided" for judgement in judged) / len(judged) < 0.99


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

    assert alarms <= 500 * 0.04


def test_a_slow_mode_that_every_commit_visits_is_no_step():
    mostly_fast, mostly_slow = [78.0, 78.0, 110.0], [78.0, 110.0, 110.0]

    assert indices([mostly_fast] * 8 + [mostly_slow] * 4) == []
    assert indices([[78.0] * 3] * 8 + [[110.0] * 3] * 4) == [8]


def test_a_step_that_noise_displaced_joins_the_clear_one():
    displaced = Evidence(2, likeliest=Span(4, 5), possible=Span(3, 7))
    clear = Evidence(20, likeliest=Span(5, 6), possible=Span(5, 6))
    separate = Evidence(18, likeliest=Span(6, 7), possible=Span(6, 7))
    faint = Evidence(3, likeliest=Span(3, 4), possible=Span(3, 4))

    groups = group_steps([displaced, clear, separate, faint])

    assert [(group.members, group.likeliest) for group in groups] == [
        ([1, 3, 0], Span(5, 6)),
        ([2], Span(6, 7)),
    ]


@given(st.lists(st.floats(-50, ALERT_LOG_ODDS), min_size=1), st.integers(0, 10**6))
def test_weak_evidence_never_convinces(log_odds, active_series_count):
    assert not convincing(log_odds, active_series_count).any()
