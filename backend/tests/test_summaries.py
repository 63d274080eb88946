"""An alert's sentence agrees with the series that it names."""

import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import BAD, level, noisy, result, sha
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.grouping.active_series import ActiveSeries
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.summary import summarise
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.series import Series

RANKS = {"ft": (2, 4), "minigmg": (8, 16), "gups": (32, 64)}
SENTENCE = re.compile(
    r".* made (?P<benchmark>\w+) (up to )?(?P<amount>[\d.]+)(?P<sign>[%×]) (?P<direction>\w+) "
    r"(at|from) (?P<scale>[^,:]*)(, growing with scale)?(, in the (?P<phase>\w+) phase)?: "
    r"m(?P<number>\d+) (\((?P<ranks>\d+) ranks\) )?went from (?P<before>[\d.]+) \S+ "
    r"to (?P<after>[\d.]+) [^;]+(?P<rest>;.*)?\."
)


@st.composite
def alerts(draw):
    kind, changes = draw(st.sampled_from(["regression", "improvement"])), []
    for number in range(draw(st.integers(1, 6))):
        benchmark, is_time = draw(st.sampled_from(list(RANKS))), draw(st.booleans())
        series = Series(
            benchmark=benchmark,
            config="default",
            variant="default",
            metric=f"m{number}",
            params={},
            ranks=draw(st.sampled_from(RANKS[benchmark])),
            unit="ms" if is_time else "ops/sec",
            better="lower" if is_time else "higher",
        )
        size, before = draw(st.floats(0.03, 1.5)), draw(st.floats(10, 100))
        rises = is_time == (kind == "regression")
        change = Change(
            series=series,
            kind=kind,
            shape="step",
            before=before,
            after=before * math.exp(size if rises else -size),
            size=size,
            machine_size=0.0,
            evidence=draw(st.floats(1, 100)),
            margin=size * draw(st.floats(0.02, 2)),
            layout_size=0.0,
            phase=draw(st.sampled_from([None, f"phase{number}"])),
            returned_commit_id=draw(st.sampled_from([None, None, 7])),
        )
        changes.append(change)
    return AlertCandidate("m", kind, "runtime", "step", Span(0, 1), Span(0, 1), changes, False)


@given(alerts())
def test_every_figure_phase_and_scale_belongs_to_the_named_series(candidate):
    good, bad = Commit(hash=sha(0)), Commit(hash=sha(1), parents=[sha(0)], subject="")

    said = SENTENCE.fullmatch(summarise(candidate, good, bad, ActiveSeries(), {}))

    named = candidate.changes[int(said["number"])]
    ratio = named.after / named.before
    assert (said["benchmark"], said["phase"]) == (named.series.benchmark, named.phase)
    assert said["direction"] == ("slower" if candidate.kind == "regression" else "faster")
    assert [float(said["before"]), float(said["after"])] == pytest.approx(
        [named.before, named.after], rel=0.006
    )
    if said["sign"] == "%":
        assert float(said["amount"]) == pytest.approx(100 * (max(ratio, 1 / ratio) - 1), abs=0.51)
    else:
        assert float(said["amount"]) == pytest.approx(max(ratio, 1 / ratio), abs=0.051)
    scale = {int(ranks) for ranks in re.findall(r"\d+", said["scale"])}
    assert scale <= set(RANKS[said["benchmark"]])
    assert min(scale) <= named.series.ranks == int(said["ranks"] or min(scale))


def test_the_headline_is_a_clean_step_and_not_a_larger_one_in_noise(project):
    def results_at(number):
        scattered = noisy(level(number, 1.6, at=20), number, deviation=0.17)
        clean = [noisy(level(number, 1.1, at=20), number, box) for box in range(3)]
        return [
            result(scattered, benchmark="gups"),
            *(result(value, params={"box": box}) for box, value in enumerate(clean)),
        ]

    project.measure(range(40), results_at)

    [alert] = project.alerts()
    assert "made minigmg 10% slower" in alert["summary"]
    assert alert["summary"].endswith("; it also affected gups.")
    first = project.items(f"/alerts/{alert['id']}/changes")[0]
    assert f"box={first['series']['params']['box']}" in alert["summary"]


def test_a_drift_under_a_larger_step_agrees_with_its_numbers(project):
    project.measure(
        range(120),
        lambda at: [result(noisy(19 * 0.998**at * level(at, 1.25, at=60), at, deviation=0.01))],
    )

    [drift] = [alert for alert in project.alerts() if alert["shape"] == "drift"]

    pattern = r"([\d.]+)([%×]) faster.*without its steps.* from ([\d.]+) s to ([\d.]+) s"
    size, sign, before, after = re.search(pattern, drift["summary"]).groups()
    factor = float(size) if sign == "×" else 1 + float(size) / 100
    assert factor == pytest.approx(
        float(before) / float(after), abs=0.051 if sign == "×" else 0.012
    )


def test_what_has_not_recovered_stays_open_by_name(project):
    def results_at(number):
        ends = {"ft": 20, "gups": 20, "rma": 20, "halo": 30}
        return [
            result(
                noisy(1.0, number, name)
                * ((1.4 if name == "halo" else 1.8) if BAD <= number < end else 1),
                benchmark=name,
            )
            for name, end in ends.items()
        ]

    project.measure(range(30), results_at)
    [alert] = [alert for alert in project.alerts() if alert["kind"] == "regression"]
    assert (alert["state"], alert["fixed_commit"]) == ("open", None)
    assert "made halo 1.4× slower" in alert["summary"]
    assert alert["summary"].endswith("3 of 4 series have recovered, and what remains is in halo.")

    project.measure(range(30, 36), results_at)
    [fixed] = project.alerts(state="fixed")
    assert (fixed["id"], fixed["fixed_commit"]) == (alert["id"], sha(30))


def test_a_rarely_measured_step_that_spans_two_alerts_keeps_its_own_range(project):
    def results_at(number):
        factors = {"ft": level(number, 1.2, at=22), "gups": level(number, 1.2, at=27)}
        if not 20 < number < 30:
            factors["halo"] = level(number, 2.0, at=25)
        return [
            result(noisy(factor, name, number), benchmark=name) for name, factor in factors.items()
        ]

    project.measure(range(40), results_at)

    ranges = {(alert["good_commit"], alert["bad_commit"]) for alert in project.alerts()}
    assert ranges == {(sha(21), sha(22)), (sha(26), sha(27)), (sha(20), sha(30))}


def test_a_drift_names_the_baseline_of_the_series_whose_figures_it_gives(project):
    def results_at(number):
        older = result(noisy(1.004**number, number, deviation=0.01), benchmark="older")
        newer = result(noisy(1.002**number, -number, deviation=0.01), benchmark="newer")
        return [older, newer] if number >= 20 else [older]

    project.measure(range(110), results_at)

    [drift] = [alert for alert in project.alerts() if alert["shape"] == "drift"]
    assert (drift["series_count"], drift["good_commit"]) == (2, sha(0))
    assert "made older" in drift["summary"]
