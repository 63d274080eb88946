"""A result may differ from its series in unit, and after a correction in direction."""

import random
from fractions import Fraction

import pytest
from sqlalchemy import select

from backend.tests.generated import BAD, result, sha, upload_step
from pgaswatch.system.text.units import conversion_factor
from pgaswatch_server.platform.models.runs import OriginalResult, Result


@pytest.mark.parametrize(
    ("unit", "to", "factor"),
    [
        ("us", "ns", 1000),
        ("\u03bcs", "\u00b5s", 1),
        ("ms", "min", Fraction(1, 60_000)),
        ("MiB/s", "MB/sec", Fraction(2**20, 10**6)),
        ("Gflop/s", "Mflop/s", 1000),
        ("widgets", "widgets", 1),
        ("Mb/s", "MB/s", None),
        ("MB", "MB/s", None),
        ("", "s", None),
    ],
)
def test_conversion_factors(unit, to, factor):
    assert conversion_factor(unit, to) == factor


def test_another_unit_is_converted_and_the_run_reads_back_as_sent(project, api):
    project.upload(0, [result(1000, unit="ns")])
    run = project.upload(1, [result(unit="us", samples=[3.0, 0.5, 1.0])])
    project.upload(2, [result(unit="s", status="failed", message="no", samples=[])])
    project.upload(3, [result(unit="h", samples=[5e-324, 1e100])])

    stored = project.items(f"{project.route}/results")
    assert [(row["unit"], row["value"], row["samples"]) for row in stored] == [
        ("ns", 1000, [1000]),
        ("ns", 1000, [3000, 500, 1000]),
        ("ns", None, []),
        ("ns", 1e100, [0, 1e100]),
    ]
    assert [point["value"] for point in project.history()][:2] == [1000, 1000]
    [sent] = api.get(f"/runs/{run['id']}").json()["results"]
    assert (sent["unit"], sent["samples"]) == ("us", [3.0, 0.5, 1.0])
    assert api.post("/runs", json=run).status_code == 200


def test_the_refusal_says_how_to_correct_a_direction_and_the_alert_follows(project, api):
    upload_step(project, unit="MB/s")
    [series], [wrong] = project.series(), project.alerts()
    first = project.items(f"{project.route}/runs")[-1]["id"]
    as_sent = api.get(f"/runs/{first}").json()
    right = project.run(16, [result(1.12, unit="MB/s", better="higher")])
    refusal = api.post("/runs", json=right).json()["detail"]
    assert f"pgaswatch direction higher --series {series['id']}" in refusal

    settings = project.patch(f"/series/{series['id']}/settings", better="higher", reason="a rate")

    assert (settings["better"], api.post("/runs", json=right).status_code) == ("higher", 201)
    project.upload(17, [result(1.12, unit="MB/s", better="lower")])
    [alert], [correction] = project.alerts(), project.items(f"{project.route}/corrections")
    assert (wrong["kind"], alert["kind"]) == ("regression", "improvement")
    [compared] = project.items(f"{project.route}/compare", base=sha(BAD - 1), head=sha(BAD))
    assert compared["slowdown"] < 0
    assert (correction["reason"], api.get(f"/runs/{first}").json()) == ("a rate", as_sent)

    api.delete(f"/corrections/{correction['id']}").raise_for_status()

    assert [alert["id"] for alert in project.alerts()] == [wrong["id"]]
    assert (project.series(), len(project.history())) == ([series], 18)
    assert api.post("/runs", json=right).status_code == 200


def test_a_direction_changes_no_result_and_its_undo_leaves_no_copy(project, api, engine):
    chance = random.Random(0)
    launches = [[chance.random() for _ in range(count)] for count in (1, 2, 3, 10, 11)]
    project.measure(range(5), lambda number: [result(samples=launches[number])])
    [series] = project.series()

    def rows(table):
        with engine.connect() as connection:
            query = select(table).filter_by(series_id=series["id"]).order_by(table.run_id)
            return connection.execute(query).all()

    before = rows(Result)
    project.patch(f"/series/{series['id']}/settings", better="higher")

    assert (rows(Result), len(rows(OriginalResult))) == (before, 5)
    api.delete(f"/corrections/{project.items(f'{project.route}/corrections')[0]['id']}")
    assert (rows(Result), rows(OriginalResult)) == (before, [])
