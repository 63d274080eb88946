"""Alerts about several nodes only, and steps that come with a host."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import BAD, level, noisy, result, sha
from pgaswatch.statistics.history.hosts import Placed, slow_hosts

SCALES = [(4, 1), (8, 2), (16, 4)]


def upload_scales(project, slow_from, one_node_until=16):
    for number in range(16):
        results = [
            result(
                noisy(level(number) if nodes >= slow_from else 1, number, nodes),
                ranks=ranks,
                nodes=nodes,
            )
            for ranks, nodes in SCALES
            if nodes > 1 or number < one_node_until
        ]
        project.upload(number, results)


@pytest.mark.parametrize(
    ("slow_from", "one_node_until", "words"),
    [
        (2, 16, "slower from 2 nodes up, with one node unaffected:"),
        (4, 16, "slower at 16 ranks, with one node unaffected:"),
        (1, 16, "slower from 4 ranks up:"),
        (2, BAD, "slower from 8 ranks up:"),
    ],
    ids=["off-node", "at scale", "everywhere", "one node not measured yet"],
)
def test_an_alert_says_when_one_node_is_unaffected(project, slow_from, one_node_until, words):
    upload_scales(project, slow_from, one_node_until)

    [alert] = project.alerts()

    assert words in alert["summary"]


def test_one_lucky_launch_does_not_hide_that_one_node_is_unaffected(project):
    for number in range(16):
        for launch in range(3):
            lucky = 0.7 if (number, launch) == (BAD + 1, 0) else 1
            values = {1: lucky, 2: 3 if number >= BAD else 1}
            results = [
                result(noisy(value, number, launch, nodes), ranks=2, nodes=nodes)
                for nodes, value in values.items()
            ]
            project.upload(number, results)

    [alert] = project.alerts()

    assert "with one node unaffected" in alert["summary"]


def upload_on(project, numbers, hosts_at, factor_at):
    for number in numbers:
        hosts = hosts_at(number)
        for launch in range(2):
            value = noisy(factor_at(number, hosts), number, launch)
            project.upload(number, [result(value, ranks=8, nodes=2)], context={"hosts": hosts})


def with_n7(first, last):
    return lambda number: [f"n{number % 3}", "n7" if first <= number < last else f"m{number % 4}"]


def slow_on_n7(_, hosts):
    return 1.3 if "n7" in hosts else 1


def test_slow_launches_that_share_a_host_blame_no_commit(project):
    upload_on(project, range(16), with_n7(BAD, 16), slow_on_n7)

    [alert] = project.alerts()

    assert alert["cause"] == "unknown"
    assert alert["summary"].startswith(
        "A slow host (n7, which every slow launch had) may have made minigmg 1.3× slower"
    )
    assert sha(BAD)[:7] not in alert["summary"]


def test_no_commit_gets_credit_when_the_host_is_left(project):
    upload_on(project, range(26), with_n7(BAD, 18), slow_on_n7)

    alerts = project.alerts()

    assert {alert["cause"] for alert in alerts} == {"machine"}
    assert any(alert["summary"].startswith("Leaving a slow host (n7,") for alert in alerts)


def test_the_commit_is_blamed_once_it_is_slow_without_the_host(project):
    upload_on(project, range(16), with_n7(BAD, 16), lambda number, _: level(number))
    [before] = project.alerts()

    upload_on(project, [16], with_n7(BAD, 16), lambda number, _: level(number))
    [after] = project.alerts()

    assert (before["cause"], after["cause"], after["id"]) == ("unknown", "runtime", before["id"])
    assert after["summary"].startswith(f"Commit {sha(BAD)[:7]}")


@pytest.mark.parametrize("hosts", [["n1", "n2"], "n1", [{"name": "n1"}, 7], None])
def test_hosts_that_stay_the_same_or_are_no_names_excuse_nothing(project, hosts):
    upload_on(project, range(16), lambda _: hosts, lambda number, _: level(number))

    [alert] = project.alerts()

    assert alert["cause"] == "runtime"


def placed(is_slow, *host_lists):
    return [Placed(frozenset(hosts.split()), is_slow) for hosts in host_lists]


def test_a_host_that_had_been_well_is_named_when_launches_are_fast_without_it():
    well, slow = placed(False, "a b", "b c", "a c"), placed(True, "c d", "a c", "b c")

    assert slow_hosts(well, slow, 3) == set()
    assert slow_hosts(well, slow + placed(False, "a b", "a d", "b d"), 3) == {"c"}
    assert slow_hosts(well, slow + placed(False, "a b", "a d", "c d"), 3) == set()


@given(st.integers(0, 10_000), st.integers(1, 3))
def test_a_named_host_was_in_every_slow_launch_and_not_in_the_last_fast_one(seed, nodes):
    chance = random.Random(seed)

    def launches(is_slow, count):
        return [Placed(frozenset(chance.sample("abcde", nodes)), is_slow) for _ in range(count)]

    fast, slow, beyond = launches(False, 3), launches(True, 2), launches(False, 3)

    for host in slow_hosts(fast, slow + beyond, 2):
        assert all(host in launch.hosts for launch in slow)
        assert not any(host in launch.hosts for launch in [fast[0], *beyond])
