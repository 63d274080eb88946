"""Re-runs and bisections of what hits only some launches."""

import random

import pytest

from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import Intermittency, SeriesName, Suspect
from pgaswatch.statistics.experiments.bisection import BisectionExperiment
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.intermittent import most_rounds
from pgaswatch.statistics.experiments.verdicts import summarize

TIMED = {"benchmark": "b", "metric": "m", "unit": "s", "better": "lower"}
FAULTS = {
    "wrong": lambda _: Result(**TIMED, samples=[], status="wrong", message="bad sum"),
    "crash": lambda _: Result(**TIMED | {"metric": "launch"}, status="failed", message="died"),
    "slow": lambda time: Result(**TIMED, samples=[3 * time]),
    "stall": lambda time: Result(**TIMED, samples=[time] * 7 + [8 * time] * 3),
}


def suspect_of(fault, rate):
    series = SeriesName(benchmark="b", metric="launch" if fault == "crash" else "m")
    how = Intermittency(rate=rate, slower_by=0.3 if fault in ("slow", "stall") else None)
    return Suspect(series=series, slowdown=0, intermittent=how)


def observe(experiment, fault, rates, seed):
    chance, observations = random.Random(seed), []
    while steps := experiment.next_round(observations):
        for step in steps:
            time, is_hit = chance.lognormvariate(0, 0.01), chance.random() < rates[step.build]
            result = FAULTS[fault](time) if is_hit else Result(**TIMED, samples=[time])
            observations.append((step, [result]))
    return observations


def rerun(fault, rates, seed, suspects=()):
    experiment = ComparisonExperiment(1, suspects, most_rounds=most_rounds(suspects))
    found = experiment.comparisons(observe(experiment, fault, rates, seed))
    return summarize(found, "a" * 40, "b" * 40, of_suspects=bool(suspects))


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("rate", [0.1, 1 / 3])
def test_a_rerun_launches_as_often_as_the_rate_needs(fault, rate):
    suspects, bad = [suspect_of(fault, rate)], ("broke", "regression")
    real = [rerun(fault, [0, rate], seed, suspects) for seed in range(10)]

    assert sum(each.verdict in bad for each in real) >= 9
    assert "launches" in real[0].summary
    assert rerun(fault, [0, 0], 0, suspects).verdict == "unchanged"


@pytest.mark.parametrize("fault", ["wrong", "crash", "slow"])
def test_a_fault_that_both_commits_have_fails_no_gate(fault):
    verdicts = [rerun(fault, [0.25, 0.25], seed).verdict for seed in range(40)]

    assert sum(verdict in ("broke", "regression") for verdict in verdicts) <= 1


@pytest.mark.parametrize(("fault", "rate"), [("wrong", 0.5), ("crash", 0.5), ("stall", 1)])
def test_the_gate_finds_them_unsuspected(fault, rate):
    verdicts = [rerun(fault, [0, rate], seed).verdict for seed in range(10)]

    assert sum(verdict in ("broke", "regression") for verdict in verdicts) >= 9


@pytest.mark.parametrize("fault", ["wrong", "crash", "slow"])
def test_a_bisection_names_the_commit_and_never_another(fault):
    search, found = BisectionExperiment(6, 1, suspect_of(fault, 1 / 3)), []
    for seed in range(15):
        bad = seed % 5 + 1
        step = search.step(observe(search, fault, [0] * bad + [1 / 3] * (6 - bad), seed))
        assert step in (None, (bad - 1, bad))
        found.append(step)

    assert found.count(None) <= 1


def test_the_commands_find_a_race_in_real_launches(napper):
    script = napper.folder / "nap.sh"
    script.write_text(
        'echo >> "$PGASWATCH_PREFIX/turns"\n'
        'turn=$(wc -l < "$PGASWATCH_PREFIX/turns"); seconds=$(<"$PGASWATCH_PREFIX/seconds")\n'
        '[ "$seconds" = 0.010 ] && (( turn % 2 == 0 )) && exit 7\n'
        """echo '{"metric": "t", "unit": "s", "better": "lower", "samples": [1]}'"""
    )
    first, _, guilty, last = napper.add("0.01", "0.0100", "0.010", "0.010")

    assert napper("compare", first, last)[0] == 1
    assert "launches failed, against 0 of" in napper.output
    assert napper("bisect", first, last)[0] == 0
    assert guilty[:7] in napper.output
