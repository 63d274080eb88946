"""What `pgaswatch bench` finds without a history, on runtimes that are formulas."""

import io
import math
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.findings import Findings, examine
from pgaswatch.batch.suite.table import print_findings
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.consistency.cases import Measured, judge_case
from pgaswatch.statistics.consistency.claims import CONSISTENCY_CLAIMS

PROGRAM = Program(family="rma", runtime="mpi", variants=["mpi/rma"], path=Path("rma-mpi"))


def findings_of(seconds_at, noise=0.03, seed=0, strided=1e-6, disturbed=0.0):
    chance = random.Random(seed)

    def timed(metric, seconds, **params):
        # Now and then a series is several times slower for one launch.
        factor = math.exp(chance.gauss(0, noise)) * (4 if chance.random() < noise / 4 else 1)
        name = {"benchmark": "rma", "variant": "mpi/rma", "metric": metric, "params": params}
        samples = [seconds * factor]
        is_disturbed = bool(disturbed) and chance.random() < disturbed
        fields = {"unit": "s", "better": "lower", "disturbed": is_disturbed}
        return Result(**name, ranks=2, samples=samples, **fields)

    def launch(program, _variants, _ranks):
        setting = next((word for word in program.arguments if word.startswith("bytes=")), "=8,4096")
        sizes = map(int, setting.partition("=")[2].split(","))
        return [
            *(timed("put_latency", seconds_at(size), bytes=size) for size in sizes),
            timed("strided_put_latency", strided, bytes=512, pieces=64),
            timed("piecewise_put_latency", 2e-6, bytes=512, pieces=64),
        ]

    findings = Findings()
    examine(PROGRAM, launch(PROGRAM, [], 2), launch, findings)
    return findings


def smooth(size):
    return 1e-6 + size / 1e10


@settings(max_examples=25)
@given(words=st.integers(16, 30_000), rises=st.booleans())
def test_a_cliff_is_narrowed_to_its_word(words, rises):
    last = 8 * words

    [found] = findings_of(lambda size: smooth(size) * (6 if (size > last) == rises else 1)).found

    assert found.claim == ("cliff" if rises else "smaller-rma")
    assert found.series.bytes == (last + 8 if rises else last)
    assert f"slower than with {last if rises else last + 8:,} B" in found.sentence


@pytest.mark.parametrize("noise", [0.03, 0.3])
def test_noise_is_never_a_finding(noise):
    for seed in range(25):
        assert findings_of(lambda _: 1e-6, noise, seed, strided=2e-6).found == []


@pytest.mark.parametrize(
    "seconds_at",
    [
        pytest.param(lambda size: smooth(size) * max(size / 2**15, 1), id="a cache overflows"),
        pytest.param(lambda size: 4e-8 if size < 100 else 1e-8 + size / 1e10, id="nanoseconds"),
        pytest.param(lambda size: smooth(size) * (1.15 if size < 100 else 1), id="15%"),
    ],
)
def test_what_nobody_could_mend_is_no_finding(seconds_at):
    assert findings_of(seconds_at).found == []


def test_disturbed_timings_are_not_judged():
    findings = findings_of(smooth, strided=1e-4, disturbed=1)

    assert (findings.found, findings.judged) == ([], set())


def test_a_busy_machine_leaves_a_cliff_found_or_open_and_never_unmentioned():
    for seed in range(10):
        findings = findings_of(
            lambda size: smooth(size) * (1 + 5 * (size > 3000)), 0.01, seed, 1e-6, 0.3
        )

        assert len(findings.found) + findings.open_count == 1


def test_the_findings_are_printed_with_the_claims_that_held():
    print_findings(findings_of(smooth, noise=0, strided=6e-6), printed := io.StringIO())

    assert printed.getvalue().splitlines()[1:] == [
        "This claim fails: A strided put is not slower than its pieces one by one. (strided-put)",
        "  rma mpi/rma strided_put_latency (bytes=512, pieces=64, 2 ranks) is 3× slower than "
        "piecewise_put_latency: 6 µs against 2 µs",
        "No fault found against: smaller-rma.",
    ]


@pytest.mark.parametrize(
    ("failing", "holding", "verdict"),
    [(6, 0, "undecided"), (7, 0, "fails"), (9, 1, "undecided"), (10, 1, "fails"), (1, 2, "holds")],
)
def test_a_verdict_needs_launches_that_agree(failing, holding, verdict):
    assert judge_case([0.5] * failing + [1.0] * holding).verdict == verdict


def test_memory_is_compared_within_one_kind_of_placement():
    scales = [(1, 1), (2, 1), (3, 1), (8, 1), (16, 2), (64, 8), (32, 8)]
    name = {"benchmark": "footprint", "metric": "memory_per_rank", "unit": "B"}
    series = [Measured(ranks=ranks, nodes=nodes, **name) for ranks, nodes in scales]

    cases = [case for claim in CONSISTENCY_CLAIMS for case in claim.cases(series)]

    assert [(case.subject.ranks, case.reference.ranks) for case in cases] == [(8, 3), (64, 16)]
    assert cases[1].allowed == 2
