"""A scaling curve through its commits, and the law of its growth."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import BAD, noisy, result, sha
from pgaswatch.statistics.history.growth import SURE, fit_growth

RANKS = 2.0 ** np.arange(1, 9)
CURVES = {
    "falling": 1 + 64 / RANKS,
    "constant": np.ones(8),
    "logarithmic": 1 + np.log2(RANKS),
    "square root": 1 + RANKS**0.5,
    "linear": 5 + RANKS,
    "quadratic": 100 + RANKS**2,
}


def named(ranks, values, error=0.01):
    growth = fit_growth(ranks, values, np.full(len(ranks), error))
    return growth.law if growth and growth.probability >= SURE else None


@pytest.mark.parametrize("law", CURVES)
@given(scale=st.floats(1e-12, 1e12), seed=st.integers(0, 1000))
def test_a_law_is_named_in_any_unit_and_never_as_another(law, scale, seed):
    noise = np.exp(np.random.default_rng(seed).normal(0, 0.01, len(RANKS)))

    assert named(RANKS, scale * CURVES[law]) == law
    assert named(RANKS, scale * CURVES[law] * noise) in (law, None)


@given(st.lists(st.floats(0, 1e100), min_size=8, max_size=8))
def test_any_values_give_a_probability_or_nothing(values):
    growth = fit_growth(RANKS, np.array(values), np.zeros(8))

    assert growth is None or 0 <= growth.probability <= 1


def test_no_law_is_named_from_too_little_or_across_a_jump():
    close = np.arange(8.0, 16)

    assert named(RANKS[::2], CURVES["linear"][::2]) is None
    assert named(close, close) is None
    assert named(RANKS, CURVES["logarithmic"], error=0.5) is None
    assert [named(RANKS, 1 + 0.5 * (count <= RANKS)) for count in RANKS[1:]] == [None] * 7


def story(project, time_of, ranks, **params):
    def results(at):
        return [result(noisy(time_of(at, count), at, count), ranks=count) for count in ranks]

    project.measure(range(16), results)
    [alert], first = project.alerts(), project.series()[0]
    answer = project.api.get(f"/series/{first['id']}/story", params=params)
    return alert, answer.raise_for_status().json()


def test_a_commit_that_makes_a_barrier_linear_is_named(project):
    alert, found = story(
        project, lambda at, ranks: ranks if at >= BAD else 1 + math.log2(ranks), [*map(int, RANKS)]
    )

    before, after = found["periods"]
    assert (before["law"], after["law"], after["first"]) == ("logarithmic", "linear", BAD)
    assert after["began"] == (
        f"Since {sha(BAD)[:7]}: 1.3× slower from 4 ranks up, and 28× slower at 256 ranks. "
        "Its growth went from logarithmic to linear (99% sure)."
    )
    assert (after["alert_ids"], after["changes_growth"]) == ([alert["id"]], True)


def test_a_step_from_64_ranks_up_colours_only_its_cells_and_names_no_law(project):
    _, found = story(
        project, lambda at, ranks: 1.2 if at >= BAD and ranks >= 64 else 1, [4, 64, 256], commits=12
    )

    assert [each["hash"] for each in found["commits"]] == [*map(sha, range(4, 16))]
    assert [
        [cell["column"] + 4 for cell in row["cells"] if cell["is_notable"]] for row in found["rows"]
    ] == [[], [*range(BAD, 16)], [*range(BAD, 16)]]
    assert found["periods"][1]["began"] == f"Since {sha(BAD)[:7]}: 20% slower from 64 ranks up."
    assert [period["growth"][:10] for period in found["periods"]] == ["not fitted"] * 2
