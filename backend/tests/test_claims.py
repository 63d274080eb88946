import pytest

from backend.tests.generated import BAD, level, noisy, result, sha
from pgaswatch.batch.suite import catalogue
from pgaswatch_server.detection.claims.shipped import SHIPPED_CLAIMS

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


def latest(project):
    claims = {claim["name"]: claim for claim in project.items(f"{project.route}/claims")}
    [only] = claims[SHIPPED]["latest"]
    return only["verdict"], only["commit"], only["lapse"]


def both(**changes):
    return [
        result(0.5, variant="upcxx/bulk", **changes),
        result(variant="mpi/two-sided", **changes),
    ]


def faulty(status, **changes):
    return result(variant="upcxx/bulk", status=status, message="no", samples=[], **changes)


@pytest.mark.parametrize(
    ("later", "commits", "reason"),
    [
        ([faulty("wrong"), both()[1]], 1, "wrong"),
        ([faulty("wrong", ranks=2), both(ranks=2)[1], *both()], 2, "wrong"),
        ([faulty("timeout", metric="launch"), both()[1]], 1, "failed"),
        ([both()[1]], 3, "unreported"),
        ([result(benchmark="other")], 41, "unreported"),
    ],
)
def test_a_verdict_lapses_until_the_claim_is_measured_again(project, later, commits, reason):
    upload_pairs(project, range(6), lambda _: 0.5)
    project.measure(range(6, 6 + commits), lambda _: later)

    lapse = {"reason": reason, "since": sha(6), "last_verdict": "holds"}
    assert latest(project) == ("undecided", sha(5), lapse)

    project.upload(6 + commits, both())
    assert latest(project) == ("holds", sha(6 + commits), None)


def test_a_verdict_outlasts_a_short_gap_disturbed_launches_and_a_sporadic_crash(project):
    upload_pairs(project, range(6), lambda _: 0.5)
    project.upload(5, [faulty("failed", metric="launch")])
    project.measure(range(6, 10), lambda _: both(disturbed=True))
    project.measure(range(10, 12), lambda _: [result(benchmark="other")])

    assert latest(project) == ("holds", sha(5), None)


@pytest.mark.parametrize("claim", SHIPPED_CLAIMS, ids=lambda claim: claim.name)
def test_a_shipped_claim_names_variants_of_the_suite(claim):
    assert claim.benchmark in catalogue.families()

    for variant in (claim.subject, claim.reference):
        assert variant in catalogue.variants(claim.benchmark, variant.partition("/")[0])
