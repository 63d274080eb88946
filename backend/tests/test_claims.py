import pytest

from backend.tests.generated import BAD, level, noisy, result, sha
from pgaswatch.suite import catalogue
from pgaswatch_server.claims.shipped import SHIPPED_CLAIMS

SHIPPED = "bulk-multigrid-matches-mpi"


def upload_pairs(project, numbers, slowdown_at, reference="mpi/two-sided"):
    def results_at(number):
        subject = result(noisy(slowdown_at(number), number), variant="upcxx/bulk")
        return [subject, result(noisy(1.0, -number), variant=reference)]

    project.measure(numbers, results_at)


def verdicts(project, name):
    return project.items(f"{project.route}/claims/{name}/history", machine="cluster-a")


def test_a_shipped_claim_is_judged_at_each_commit_and_joins_the_alert_that_broke_it(project):
    upload_pairs(project, range(16), level)

    history = verdicts(project, SHIPPED)
    [alert] = project.alerts()

    assert [point["verdict"] for point in history] == ["holds"] * BAD + ["fails"] * 6
    assert history[-1]["low"] < 1 / 1.12 < history[-1]["high"]
    assert (alert["shape"], alert["broken_claims"], alert["series_count"]) == ("step", [SHIPPED], 1)
    claims = {claim["name"]: claim for claim in project.items(f"{project.route}/claims")}
    assert [(latest["commit"], latest["verdict"]) for latest in claims[SHIPPED]["latest"]] == [
        (sha(15), "fails")
    ]
    assert claims["one-sided-slabs"]["latest"] == []


def test_one_run_or_a_tie_decides_nothing(project):
    upload_pairs(project, [0], lambda _: 0.5)
    assert [(point["verdict"], point["low"]) for point in verdicts(project, SHIPPED)] == [
        ("undecided", None)
    ]

    upload_pairs(project, range(1, 12), lambda _: 1 / 0.95)
    assert [point["verdict"] for point in verdicts(project, SHIPPED)].count("undecided") >= 9


def test_a_users_claim_that_stops_holding_raises_an_alert_of_its_own(project, api):
    claim = {"name": "mine", "benchmark": "minigmg", "subject": "upcxx/bulk", "reference": "old"}
    route = f"{project.route}/claims"

    def results_at(number):
        values = {"upcxx/bulk": level(number, 1.012), "old": 1.006}
        return [result(value, variant=variant) for variant, value in values.items()]

    project.measure(range(BAD + 2), results_at)
    assert api.post(route, json=claim).status_code == 201
    assert project.alerts() == []

    project.measure([BAD + 2], results_at)
    [alert] = project.alerts()
    assert (alert["shape"], alert["bad_commit"]) == ("claim", sha(BAD))
    assert "broke the claim “mine”: upcxx/bulk went from 1.01× to 0.99×" in alert["summary"]

    assert api.post(route, json=claim).status_code == 409
    assert api.delete(f"{route}/{SHIPPED}").status_code == 404
    assert api.delete(f"{route}/mine").status_code == 204
    assert project.alerts() == []


@pytest.mark.parametrize("claim", SHIPPED_CLAIMS, ids=lambda claim: claim.name)
def test_a_shipped_claim_names_variants_of_the_suite(claim):
    assert claim.benchmark in catalogue.families()

    for variant in (claim.subject, claim.reference):
        assert variant in catalogue.variants(claim.benchmark, variant.partition("/")[0])
