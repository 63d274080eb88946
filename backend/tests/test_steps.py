import math
import random
from bisect import bisect
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgaswatch.statistics.history.newest import find_newest_step
from pgaswatch.statistics.history.segmentation import best_change_points, running_totals

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.statistics.history.drift import find_drift
from pgaswatch.statistics.history.grouping import Evidence, Span, group_steps, is_convincing
from pgaswatch.statistics.history.ratios import judge
from pgaswatch.statistics.history.steps import detect_changes
from pgaswatch.statistics.model.change_points import MIN_SEGMENT_LENGTH
from pgaswatch.statistics.model.launches import Launches

seeds = st.integers(0, 10**6)


def history(levels, seed, deviation=0.01, launches=1):
    rng = random.Random(seed)
    return [[mean * math.exp(rng.gauss(0, deviation)) for _ in range(launches)] for mean in levels]


def find_steps(values):
    return detect_changes(Launches.of(values)).steps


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
        assert step.start + MIN_SEGMENT_LENGTH <= step.index <= step.end - MIN_SEGMENT_LENGTH
        assert step.start < step.earliest <= step.index <= step.latest < step.end <= len(values)
        assert step.size != 0
        assert 0 < step.evidence < math.inf
    if values:
        launches = Launches.of(values)
        detected = detect_changes(launches)
        newest, drift = (
            find_newest_step(launches, detected, 0),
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
    levels = [1.3 if bisect(places, at) % 2 else 1.0 for at in range(20_030)]

    assert indices(history(levels, seed=1)) == places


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
    displaced = Evidence(5, likeliest=Span(4, 5), possible=Span(3, 7))
    clear = Evidence(20, likeliest=Span(5, 6), possible=Span(5, 6))
    separate = Evidence(18, likeliest=Span(6, 7), possible=Span(6, 7))
    faint = Evidence(7, likeliest=Span(3, 4), possible=Span(3, 4))

    groups = group_steps([displaced, clear, separate, faint])

    assert [(group.members, group.likeliest) for group in groups] == [
        ([1, 3, 0], Span(5, 6)),
        ([2], Span(6, 7)),
    ]


@given(st.lists(st.floats(-50, 6), min_size=1), st.integers(0, 10**6))
def test_weak_evidence_never_convinces(log_odds, active_series_count):
    assert not is_convincing(log_odds, active_series_count)
