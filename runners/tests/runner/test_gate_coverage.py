"""A re-run accounts for every series, and its words agree with its values."""

import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import Comparison, SeriesName
from pgaswatch.measuring.gate.formats import as_junit, as_markdown, as_table
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.verdicts import summarize

FAILED = {"status": "failed", "message": "crashed"}
BEFORE, AFTER = "a" * 40, "b" * 40


def result(metric, value=1.0, **changes):
    fields = {"benchmark": "b", "unit": "s", "better": "lower", "samples": [float(value)]}
    return Result(metric=metric, **fields | changes)


def gate(results_of, rounds=30):
    """`results_of` gives a launch's results from its commit, 0 or 1, and its round."""
    experiment, observations = ComparisonExperiment(1), []
    for turn in range(rounds):
        if not (steps := experiment.next_round(observations)):
            break
        observations += [(step, results_of(step.build, turn)) for step in steps]
    comparisons = experiment.comparisons(observations)
    return summarize(comparisons, BEFORE, AFTER, omitted=experiment.omissions(observations))


def verdicts(outcome):
    return {comparison.series.metric: comparison.verdict for comparison in outcome.comparisons}


def test_every_series_is_judged_or_counted():
    def results_of(is_head, turn):
        return [
            result("steady"),
            result("idle", 0),
            result("bandwidth", 0 if is_head else 900, better="higher", unit="MB/s"),
            result("retries", 12 * is_head),
            result("crashes", **FAILED if is_head else {}),
            result("lacking", **{"status": "unsupported", "message": "no"} if is_head else {}),
            result("added" if is_head else "gone"),
            result("busy", disturbed=bool(is_head)),
            result("crowded", oversubscribed=True),
            result("never", **FAILED),
        ]

    outcome = gate(results_of)

    assert verdicts(outcome) == {
        **dict.fromkeys(["crashes", "lacking", "gone"], "broke"),
        **dict.fromkeys(["bandwidth", "retries"], "regression"),
        **dict.fromkeys(["steady", "idle"], "unchanged"),
    }
    counts = "not compared: 1 new; 1 disturbed; 1 oversubscribed; 1 failing."
    for text in (as_table(outcome), as_markdown(outcome), as_junit(outcome)):
        for words in ("fell to 0", "rose from 0", "no longer reported", "crashed", counts):
            assert words in text
    assert ElementTree.fromstring(as_junit(outcome)).find("testsuite").get("failures") == "5"


def test_an_operation_that_can_no_longer_be_counted_did_not_break():
    def results_of(is_head, turn):
        waits = {"status": "unsupported", "message": "it waits for another rank"}
        return [result("steady"), result("count", unit="instructions", **waits if is_head else {})]

    outcome = gate(results_of)

    assert verdicts(outcome) == {"steady": "unchanged"}
    assert "1 unsupported" in outcome.summary


def test_one_failure_at_the_base_does_not_excuse_the_head():
    def results_of(is_head, turn):
        return [result("m", **FAILED if is_head or turn == 1 else {})]

    assert gate(results_of).verdict == "broke"


def test_a_series_that_rarely_reports_has_not_vanished():
    def results_of(is_head, turn):
        return [result("steady"), *[result("rare")] * (not is_head and turn == 0)]

    assert verdicts(gate(results_of)) == {"steady": "unchanged"}


@pytest.mark.parametrize("rounds", [4, 6])
def test_a_large_slowdown_fails_though_the_budget_ended(rounds):
    chance = random.Random(1)

    def results_of(is_head, turn):
        quiet = [result(f"m{index}", chance.lognormvariate(0, 0.03)) for index in range(200)]
        return [*quiet, result("slow", (3 if is_head else 1) * [1, 1.4, 0.7][turn % 3])]

    outcome = gate(results_of, rounds)

    assert (outcome.verdict, outcome.comparisons[0].series.metric) == ("regression", "slow")


@pytest.mark.parametrize("seed", range(10))
def test_a_commit_passes_against_itself_among_hundreds_of_noisy_series(seed):
    chance = random.Random(seed)

    def results_of(is_head, turn):
        return [result(f"m{index}", chance.lognormvariate(0, 0.4)) for index in range(200)]

    assert gate(results_of, rounds=6).verdict in ("unchanged", "improvement")


def test_the_gate_fails_when_a_command_stops_printing_a_series(napper):
    script = napper.folder / "nap.sh"
    extra = '{"metric": "extra", "unit": "us", "better": "lower", "samples": [1]}'
    script.write_text(f"{script.read_text()}[ $seconds = 0.010 ] || echo '{extra}'\n")

    assert napper("compare", *napper.add("0.01", "0.010"))[0] == 1
    assert "nap extra (1 rank) is no longer reported" in napper.output


def compared(base, head, better="lower", unit="s", **fields):
    series = SeriesName(benchmark="b", metric="m")
    return Comparison(
        series=series, unit=unit, better=better, verdict="unclear", base=base, head=head, **fields
    )


@pytest.mark.parametrize(
    ("comparison", "words"),
    [
        (compared(100, 60, "higher", "MB/s", slowdown=0.667), "1.7× slower"),
        (compared(60, 100, "higher", "MB/s"), "1.7× faster"),
        (compared(100, 25, "higher", "MB/s"), "4× slower"),
        (compared(100, 104, unit="points"), "4% worse"),
        (compared(100, 104, unit="instructions"), "4% costlier"),
        (compared(1, 2.92, low=0.28, high=5.69), "2.9× slower (1.3× to 6.7× slower)"),
        (compared(1, 0.8, low=-0.25, high=-0.1), "25% faster (1.11× to 1.3× faster)"),
        (
            compared(0.236, 0.165, slowdown=0.14, low=-0.2, high=0.5),
            "1.4× faster (1.4× faster to 1.5× slower)",
        ),
        (compared(100, 150), "1.5× slower"),
        (compared(100, 150, low=0.48, high=0.52), "1.5× slower (1.48× to 1.52× slower)"),
        (compared(150, 100, "higher", "MB/s"), "1.5× slower"),
        (compared(100, 101.9, unit="instructions"), "1.9% costlier"),
        (compared(100, 125), "25% slower"),
        (compared(100, 126), "1.3× slower"),
        (compared(900, 0, "higher", "MB/s", slowdown=1e86), "fell to 0"),
        (compared(0, 0), "the same"),
        (compared(0, 3, slowdown=1e86, low=1e86, high=1e86), "rose from 0"),
    ],
)
def test_a_change_is_worded_by_its_values(comparison, words):
    assert comparison.describe() == words
    sent = comparison.model_dump()
    assert words.startswith(sent["change"])
    assert Comparison.model_validate(sent | {"change": "stale"}).model_dump() == sent


@given(
    launches=st.lists(st.tuples(*[st.floats(0.01, 10)] * 2), min_size=6, max_size=6),
    better=st.sampled_from(["lower", "higher"]),
)
def test_the_words_lead_from_the_base_value_to_the_head_value(launches, better):
    outcome = gate(lambda build, turn: [result("m", launches[turn][build], better=better)], 6)
    [row] = outcome.comparisons
    assume(not row.intermittent)  # a stall is worded by its launches
    words = row.describe().replace(",", "")

    if words.startswith("the same"):
        assert row.head == pytest.approx(row.base, rel=0.001)
        return
    amount, sign, direction = re.match(r"([\d.]+)([%×]) (slower|faster)", words).groups()
    rose = (direction == "slower") == (better == "lower")
    assert rose == (row.head > row.base)
    factor = max(row.head / row.base, row.base / row.head)
    if sign == "×":
        assert 1.25 < float(amount) == pytest.approx(factor, rel=0.05)
    else:
        assert float(amount) == pytest.approx(100 * (factor - 1), abs=0.501)
        assert factor < 1.2551


def test_series_that_differ_only_in_their_nodes_have_different_labels():
    labels = [SeriesName(benchmark="b", metric="m", ranks=4, nodes=n).label() for n in (1, 2)]

    assert labels == ["b m (4 ranks)", "b m (4 ranks on 2 nodes)"]


def test_one_doubtful_series_does_not_hide_clear_improvements():
    def compared(metric, verdict, head):
        series = SeriesName(benchmark="rma", metric=metric)
        sizes = {
            "base": 1,
            "head": head,
            "slowdown": head - 1,
            "low": head - 1.05,
            "high": head - 0.95,
        }
        return Comparison(
            series=series, unit="s", better="lower", verdict=verdict, launches=30, **sizes
        )

    found = summarize(
        [compared("get", "unclear", 1.28), compared("put", "improvement", 0.1)], BEFORE, AFTER
    )

    assert found.verdict == "unclear"
    assert re.search("put .* is 10. faster.*; but rma get .* may be 1.3. slower", found.summary)


def test_the_gate_exits_4_when_its_rounds_end_on_a_probable_slowdown(napper):
    """The script gives fixed values, of which the head's are the larger in all but three pairs."""
    (napper.folder / "nap.sh").write_text(
        'read -ra values < <(cat "$PGASWATCH_PREFIX/seconds"; echo)\n'
        'echo >> "$PGASWATCH_PREFIX/turns"; turn=$(wc -l < "$PGASWATCH_PREFIX/turns")\n'
        """echo '{"metric": "t", "unit": "s", "better": "lower", "samples": ['"""
        "${values[turn % 6]}']}'"
    )
    commits = napper.add("90 95 100 100 105 141", "120 135 140 145 150 160")

    for form in ("table", "markdown", "junit"):
        status, errors = napper("compare", "--max-rounds", "6", "--format", form, *commits)
        assert (status, "may be 1." in napper.output) == (4, True), errors
    assert ElementTree.fromstring(napper.output).find(".//failure").get("type") == "unclear"


def test_a_probable_slowdown_shows_among_hundreds_of_quiet_series():
    quiet = [compared(1, 1.01, slowdown=0.01, low=-0.06, high=0.08)] * 300
    slow = compared(1, 1.45, slowdown=0.45, low=0.2, high=0.7)
    noisy = compared(1, 1.45, slowdown=0.45, low=-0.3, high=2)

    assert summarize([*quiet, slow], BEFORE, AFTER, fewest=0).verdict == "unclear"
    assert summarize([*quiet, noisy], BEFORE, AFTER, fewest=0).verdict == "unchanged"


def test_users_text_stays_text_in_markdown():
    text = "@all [x](https://example.org) www.example.org #12 <b> *a*\n# b"
    broken = compared(1, None, message=text).model_copy(update={"verdict": "broke"})
    broken.series.metric = text

    markdown = as_markdown(summarize([broken], BEFORE, AFTER, names=("a", "- b")))

    assert not re.search(r"@\w|#\d|://|www\.|(?<!\\)[<*\[#]|^- ", markdown)
    assert "@all [x](https://example.org)" in re.sub("[\\\\\u200b]", "", markdown)
