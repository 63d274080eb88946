"""Memory, size and counts have their own words and thresholds."""

import random

import pytest

from backend.tests.generated import BAD, level, noisy, result, sha
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.further_launches import timings_of
from pgaswatch.statistics.experiments.verdicts import summarize
from pgaswatch.system.text.changes import Difference


def amount(metric, value):
    return result(value, benchmark="footprint", metric=metric, unit="B")


@pytest.mark.parametrize(
    ("unit", "metric", "better", "head", "words"),
    [
        ("B", "memory_per_rank", "lower", 108, "8% more memory"),
        ("MiB", "Peak RSS", "lower", 50, "2× less memory"),
        ("B", "free_memory", "higher", 108, "8% more memory"),
        ("kB", "code_size", "lower", 103, "3% larger"),
        ("allocations", "setup", "lower", 50, "2× fewer allocations"),
        ("B/s", "memory_bandwidth", "higher", 50, "2× slower"),
    ],
)
def test_a_change_is_worded_by_what_it_is_of(unit, metric, better, head, words):
    assert Difference(unit, better, 100, head, metric=metric).words() == words


@pytest.mark.parametrize(("factor", "alerts"), [(1.08, 1), (1.02, 0)])
def test_memory_alerts_from_its_own_threshold(project, factor, alerts):
    def results_at(number):
        others = [result(noisy(1, number, size), params={"size": size}) for size in range(40)]
        return [
            amount("memory_per_rank", 2e7 * level(number, factor) + 4096 * (number % 3)),
            *others,
        ]

    project.measure(range(16), results_at)

    found = project.alerts()
    assert len(found) == alerts
    for alert in found:
        assert "made footprint use 8% more memory at 1 rank: memory_per_rank" in alert["summary"]
        assert alert["priority"] == "normal"
        assert project.items(f"/alerts/{alert['id']}/changes")[0]["change"] == "8% more memory"


@pytest.mark.parametrize("commits", [2, 45])
def test_one_launch_of_an_exact_size_raises_an_alert_and_fails_the_gate(project, api, commits):
    last = commits - 1
    project.measure(range(last), lambda number: [amount("code_size", 50_000 + number % 2 * 8)])
    assert project.alerts() == []

    project.upload(last, [amount("code_size", 53_000)])

    [alert] = project.alerts()
    assert (alert["bad_commit"], alert["suspected"]) == (sha(last), False)
    assert "made footprint 6% larger" in alert["summary"]
    ends = {"base": sha(last - 1), "head": sha(last)}
    [compared] = project.items(f"{project.route}/compare", **ends)
    assert (compared["verdict"], compared["change"]) == ("regression", "6% larger")


def test_larger_headers_are_not_put_down_to_layout(project):
    for number, size in enumerate([100e3, 100e3, 120e3]):
        project.upload(number, [amount("preprocessed_size", size)], code={"footprint": "same"})

    [alert] = project.alerts()

    assert (alert["cause"], alert["bad_commit"]) == ("runtime", sha(2))


def test_a_size_that_creeps_up_is_a_drift(project):
    project.measure(range(40), lambda number: [amount("code_size", 50_000 * 1.004**number)])

    [alert] = project.alerts()

    assert alert["summary"].startswith("A gradual change over")


def test_a_few_pages_of_growth_are_nothing_and_a_leak_is_a_regression(project):
    project.measure(range(16), lambda number: [amount("memory_growth", 8192 * (number >= BAD))])
    assert project.alerts() == []
    [compared] = project.items(f"{project.route}/compare", base=sha(0), head=sha(15))
    assert compared["verdict"] == "unchanged"

    project.measure(range(16, 22), lambda _: [amount("memory_growth", 16e6)])

    [alert] = project.alerts()
    assert (alert["kind"], alert["bad_commit"]) == ("regression", sha(16))
    assert "more memory" in alert["summary"]


def compare(metric, value_of, **options):
    experiment, seen = ComparisonExperiment(1, **options), []
    while steps := experiment.next_round(seen):
        seen += [(step, [Result(**amount(metric, value_of(step.build)))]) for step in steps]
    return summarize(experiment.comparisons(seen), sha(0), sha(1)), len(seen) // 2


def test_a_rerun_settles_a_size_at_once_and_words_memory():
    found, rounds = compare("code_size", [1000.0, 1020.0].__getitem__, metrics=["code_size"])
    assert (found.verdict, rounds) == ("regression", 2)
    assert found.summary.endswith("is 2% larger.")

    found, _ = compare("memory_per_rank", [1e7, 1.08e7].__getitem__)
    assert "uses 8% more memory" in found.summary

    pages = random.Random(1)
    found, _ = compare("memory_growth", lambda build: 4096.0 * build * pages.randint(1, 4))
    assert found.verdict == "unchanged"


def test_neither_a_size_nor_a_few_pages_ask_for_another_launch():
    assert timings_of([Result(**amount("code_size", 1000.0))]) == {}
    none, some = (timings_of([Result(**amount("memory_growth", each))]) for each in (0.0, 8192.0))
    assert none == some != {}
