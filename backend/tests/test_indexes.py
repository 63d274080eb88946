"""Each family's index, and the report on two releases."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from backend.tests.generated import BAD, commit, level, noisy, result, sha
from pgaswatch_server.reports.indexes.basket import basket_of

COMMITS = 8
GAPS = arrays(bool, st.tuples(st.integers(1, 5), st.just(COMMITS))).filter(
    lambda gap: not gap.all()
)
RELEASES = st.integers(0, COMMITS - 1)


def tag(project, head, **releases):
    hashes = {name: sha(number) for name, number in releases.items()}
    graph = {"branch": "main", "head": sha(head), "commits": [], "releases": hashes}
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()


@given(GAPS, RELEASES)
def test_steady_series_that_come_and_go_leave_the_index_at_1(is_missing, release):
    levels = np.arange(len(is_missing))[:, None] * 3.0

    assert basket_of(np.where(is_missing, np.nan, levels), release).index == pytest.approx(1)


@given(arrays(float, (3, COMMITS), elements=st.floats(-3, 3)), RELEASES, st.integers(1, COMMITS))
def test_neither_a_new_series_nor_a_stopped_one_moves_the_index(log_speeds, release, delay):
    later = np.arange(COMMITS) >= release + delay
    log_speeds[0, later] = log_speeds[0, ~later][-1]
    changed = np.vstack([log_speeds, np.where(later, np.arange(COMMITS), np.nan)])
    changed[0, later] = np.nan

    assert basket_of(changed, release).index == pytest.approx(basket_of(log_speeds, release).index)


def test_an_index_is_the_geometric_mean_against_the_last_release(project):
    def results_at(number):
        slowdown = level(number, 4, at=3)
        return [
            result(slowdown),
            result(2 / slowdown, metric="rate", unit="B/s", better="higher"),
            result(level(number, 9, at=1), variant="fixed earlier"),
            result(variant="mpi", control=True),
            result(slowdown, variant="busy", disturbed=True),
            result(50, metric="added" if number > 3 else "gone"),
            *[result(1 / number, benchmark="ft") for _ in range(number > 3)],
        ]

    project.measure(range(6), results_at)
    project.upload(commit(5, hash=sha("other")), [result(100)], branch="topic")
    tag(project, 5, v1=0, v2=2, v3=5)

    [place] = project.items(f"{project.route}/indexes")
    factors = [
        series["factor"]
        for series in project.items(
            f"{project.route}/indexes/contributions", machine="cluster-a", benchmark="minigmg"
        )
    ]

    ft, minigmg = place["families"]
    assert (place["release"], minigmg["values"]) == (
        "v2",
        [pytest.approx(3**0.5, 1e-4), 1, 1, 0.5, 0.5, 0.5],
    )
    assert [minigmg[f"{kind}_count"] for kind in ("series", "held", "new")] == [4, 1, 1]
    assert math.prod(factors) == pytest.approx(0.5)
    assert (ft["base"], ft["values"]) == (sha(4), [None] * 4 + [1, 1.25])


def test_a_report_names_the_alerts_behind_what_moved_between_two_releases(project, api):
    def results_at(number):
        times = {
            ("upcxx/bulk", 1): 1,
            ("upcxx/bulk", 64): level(number, 1.3) * level(number, 1.2, at=22),
            ("mpi/rma", 64): level(number, 0.5, at=15),
        }
        return [
            result(noisy(time, number, variant, ranks), variant=variant, ranks=ranks)
            for (variant, ranks), time in times.items()
        ]

    project.measure([number for number in range(27) if number != 20], results_at)
    project.measure([0], results_at, machine="retired")
    project.push([commit(number) for number in range(27)])
    tag(project, 26, v1=5, v2=20)
    claim = {"name": "level", "benchmark": "minigmg", "at_least": 0.9}
    api.post(
        f"{project.route}/claims", json=claim | {"subject": "upcxx/bulk", "reference": "mpi/rma"}
    )
    project.alerts()

    report = api.get(f"{project.route}/report", params={"base": "v1", "head": "v2"}).json()

    [place], commit_of = (
        report["places"],
        {alert["id"]: alert["bad_commit"] for alert in report["alerts"]},
    )
    assert [
        (
            found["verdict"],
            found["ranks"],
            found["series_count"],
            [*map(commit_of.get, found["alerts"])],
        )
        for found in place["findings"]
    ] == [("regression", 64, 1, [sha(BAD)]), ("improvement", 64, 1, [sha(15)])]
    assert (place["head"]["hash"], report["unmeasured"][0]["machine"]) == (sha(19), "retired")
    assert [(claim["base"]["verdict"], claim["head"]["verdict"]) for claim in place["claims"]] == [
        ("holds", "fails")
    ]
