"""The statistics of re-runs, and the order of commits, on generated numbers."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import SeriesName, Suspect
from pgaswatch.measuring.agent.commit_selection import across_branches, most_useful_first
from pgaswatch.measuring.onboarding.detect_environment import kind_of, minutes_in
from pgaswatch.statistics.experiments.bisection import BisectionExperiment
from pgaswatch.statistics.experiments.comparison import FEWEST_ROUNDS, ComparisonExperiment


def observe(experiment, levels, noise, seed, series=1):
    """Runs an experiment to its end, where commit `n` takes `levels[n]`."""
    chance, observations = random.Random(seed), []
    while steps := experiment.next_round(observations):
        for step in steps:
            times = (levels[step.build] * chance.lognormvariate(0, noise) for _ in range(series))
            results = [
                Result(benchmark="b", metric=f"m{n}", unit="s", better="lower", samples=[time])
                for n, time in enumerate(times)
            ]
            observations.append((step, results))
    return observations


def comparisons(levels, noise, seed, series=1):
    comparing = ComparisonExperiment(1, [], 0.01)
    return comparing.comparisons(observe(comparing, levels, noise, seed, series))


@pytest.mark.parametrize("series", [1, 8])
def test_a_commit_is_rarely_slower_than_itself_however_noisy(series):
    trials = [comparisons([1, 1], 0.2, seed, series) for seed in range(100 // series + 20)]

    assert (
        sum(any(comparison.verdict == "regression" for comparison in trial) for trial in trials)
        <= 1
    )


def test_a_slowdown_is_found_and_its_interval_holds_it():
    found = [comparisons([1, 1.12], 0.03, seed)[0] for seed in range(100)]

    assert all(comparison.verdict == "regression" for comparison in found)
    assert sum(comparison.low <= 0.12 <= comparison.high for comparison in found) >= 90


def test_noise_buys_more_launches():
    [quiet], [noisy] = comparisons([1, 1], 0.001, 1), comparisons([1, 1], 0.1, 1)

    assert (quiet.verdict, quiet.launches) == ("unchanged", FEWEST_ROUNDS)
    assert noisy.launches > 2 * FEWEST_ROUNDS


@pytest.mark.parametrize("noise", [0.01, 0.08])
def test_a_bisection_names_the_step_and_never_another(noise):
    suspect = Suspect(series=SeriesName(benchmark="b", metric="m0"), slowdown=0.2)
    right = wrong = 0
    for seed in range(40):
        search, bad = BisectionExperiment(9, 1, suspect), seed % 8 + 1
        step = search.step(observe(search, [1] * bad + [1.2] * (9 - bad), noise, seed))
        right += step == (bad - 1, bad)
        wrong += step is not None and not step[0] < bad <= step[1]

    assert (right >= 38, wrong) == (True, 0)


def test_a_bisection_of_equals_names_nobody():
    search = BisectionExperiment(
        9, 1, Suspect(series=SeriesName(benchmark="b", metric="m0"), slowdown=0.2)
    )

    assert {search.step(observe(search, [1] * 9, 0.05, seed)) for seed in range(20)} == {None}


def test_only_open_series_are_launched_again():
    comparing = ComparisonExperiment(1)
    quiet, noisy = (observe(comparing, [1, 1], noise, 1)[:12] for noise in (0.001, 0.3))
    both = [
        (step, [calm, wild.model_copy(update={"metric": "wild"})])
        for (step, [calm]), (_, [wild]) in zip(quiet, noisy, strict=True)
    ]

    assert comparing.open_series(both) == {0: [SeriesName(benchmark="b", metric="wild")]}


def test_counts_are_judged_at_one_percent_and_their_noise_is_no_regression():
    counting = ComparisonExperiment(1, counts=True)

    def verdicts(level, noise):
        trials = (observe(counting, [1, level], noise, seed) for seed in range(100))
        return {
            (each.verdict, each.launches) for seen in trials for each in counting.comparisons(seen)
        }

    assert verdicts(1.012, 0.0002) == {("regression", 2)}
    assert verdicts(1.008, 0.0002) == {("unchanged", 2)}
    assert "regression" not in {verdict for verdict, _ in verdicts(1, 0.03)}


def test_a_bisection_that_is_cut_short_keeps_a_range_that_holds_the_step():
    suspect = Suspect(series=SeriesName(benchmark="b", metric="m0"), slowdown=0.2)
    search, narrowed = BisectionExperiment(9, 1, suspect), 0
    for seed in range(40):
        bad = seed % 8 + 1
        observations = observe(search, [1] * bad + [1.2] * (9 - bad), 0.02, seed)
        for launches in (3, 9, 18):
            ends = search.narrowed(observations[:launches])
            assert ends is None or ends[0] < bad <= ends[1]
        narrowed += ends is not None

    assert narrowed >= 25


@given(st.lists(st.booleans(), max_size=40))
def test_each_missing_commit_is_chosen_once_and_the_tip_first(is_measured):
    line = [str(number) for number in range(len(is_measured))]
    measured = {commit for commit, chosen in zip(line, is_measured, strict=True) if chosen}

    order = list(most_useful_first(line, measured))

    assert sorted(order) == sorted(set(line) - measured)
    assert not line or is_measured[-1] or order[0] == line[-1]


def test_the_widest_gap_is_halved_and_branches_take_turns():
    assert across_branches(["abcdefghi", "xy"], {"a"}) == list("iyexgchfdb")


@pytest.mark.parametrize(
    ("limit", "minutes"),
    [("30:00", 30), ("1:30:00", 90), ("2-00:00:00", 2880), ("infinite", 1e999)],
)
def test_slurms_time_limits_are_read(limit, minutes):
    assert minutes_in(limit) == minutes


def test_a_runtime_is_known_by_its_header():
    checkouts = [["src/upcxx.hpp"], ["mpp/shmem.h.in"], ["a/shmem.h.in", "b/mpi.h.in"], ["x.h"]]

    assert [kind_of(files) for files in checkouts] == ["upcxx", "shmem", "mpi", None]
