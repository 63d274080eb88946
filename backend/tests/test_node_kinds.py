"""A machine whose runs land on unlike nodes."""

import random

import numpy as np
import pytest

from backend.tests.generated import level, noisy, result, sha
from pgaswatch.statistics.history.node_kinds import name_node_kinds, split_by_kind

SPEEDS, CULPRIT = {"Milan": 1.0, "Rome": 1.4}, 24


def upload_on_a_pool(project, slowed):
    for number in range(44):
        cpu = random.Random(number).choice(sorted(SPEEDS))
        value = SPEEDS[cpu] * (level(number, at=CULPRIT) if cpu in slowed else 1)
        project.upload(number, [result(noisy(value, number))], environment={"cpu": cpu})


def test_a_step_on_both_kinds_names_its_commit_and_gives_the_figures_of_each(project):
    upload_on_a_pool(project, SPEEDS)

    [alert] = project.alerts()

    assert (alert["good_commit"], alert["bad_commit"]) == (sha(CULPRIT - 1), sha(CULPRIT))
    assert "12% slower at 1 rank, on both kinds of node" in alert["summary"]
    [change] = project.items(f"/alerts/{alert['id']}/changes")
    assert {kind["name"]: kind["after"] for kind in change["node_kinds"]} == pytest.approx(
        {"cpu Milan": 1.12, "cpu Rome": 1.4 * 1.12}, rel=0.01
    )


def test_a_step_on_one_kind_names_it(project):
    upload_on_a_pool(project, ["Rome"])

    [alert] = project.alerts()

    assert (alert["cause"], "only on nodes with cpu Rome" in alert["summary"]) == ("runtime", True)


def test_the_mix_alone_raises_nothing(project):
    upload_on_a_pool(project, [])

    assert project.alerts() == project.alerts(suspected=True) == []


@pytest.mark.parametrize(
    ("values", "is_a_kind"),
    [("aabbabaab", True), ("aaaabbbbb", False), ("aaabbbaaa", False), ("abcdefgha", False)],
)
def test_only_a_value_that_keeps_coming_back_is_a_kind(values, is_a_kind):
    environments = [{"fact": value, "hostname": value} for value in values]

    names = name_node_kinds(environments, np.arange(len(values)))

    assert names == [f"fact {value}" if is_a_kind else "" for value in values]


def test_kinds_that_are_equally_fast_are_analysed_together():
    chance = np.random.default_rng(1)
    costs, kinds = chance.normal(0, 0.01, 300), chance.integers(0, 10, 300)

    assert len(split_by_kind(costs, kinds)) == 1
    assert len(split_by_kind(costs + 0.1 * (kinds == 3), kinds)) == 10
