"""The service's verdicts on the claims that need no history."""

from backend.tests.generated import noisy, result, sha


def put(size, seconds, **changes):
    name = {"benchmark": "rma", "variant": "mpi/rma", "metric": "put_latency"}
    return result(seconds, params={"bytes": size}, **name, **changes)


def sweep(number, middle, **changes):
    times = {8: 1e-6, 64: middle, 512: 2e-6}
    return [put(size, noisy(time, number, size), **changes) for size, time in times.items()]


def latest(project, name):
    claims = {claim["name"]: claim for claim in project.items(f"{project.route}/claims")}
    assert claims[name]["kind"] == "consistency"
    return claims[name]["latest"]


def verdicts(project):
    history = project.items(f"{project.route}/claims/smaller-rma/history", machine="cluster-a")
    return [point["verdict"] for point in history]


def test_a_claim_fails_after_seven_launches_and_holds_as_soon_as_it_is_mended(project):
    project.measure(range(11), lambda number: sweep(number, 4e-6 if number >= 3 else 1e-6))

    [verdict] = latest(project, "smaller-rma")
    assert verdict["findings"] == [
        "rma mpi/rma put_latency (bytes=64, 1 rank) is 2× slower than with 512 B: "
        f"{verdict['findings'][0].split(': ')[1]}"
    ]
    assert verdict["low"] <= verdict["speedup"] <= verdict["high"] < 0.51

    project.upload(11, sweep(11, 1e-6))
    assert verdicts(project) == ["holds"] * 3 + ["undecided"] * 6 + ["fails"] * 2 + ["holds"]
    assert latest(project, "smaller-rma")[0]["findings"] == []


def test_one_commit_is_enough_and_the_report_has_it(project, api):
    for launch in range(7):
        project.upload(0, sweep(launch, 1e-6))
        project.upload(1, sweep(launch, 4e-6))

    assert verdicts(project) == ["holds", "fails"]
    report = api.get(f"{project.route}/report", params={"base": sha(0), "head": sha(1)}).json()
    [claim] = report["places"][0]["claims"]
    assert (claim["name"], len(claim["head"]["findings"])) == ("smaller-rma", 1)


def test_controls_and_disturbed_launches_are_not_judged_and_a_verdict_lapses(project):
    project.measure(range(8), lambda number: sweep(number, 4e-6, control=True))
    project.measure(range(8, 16), lambda number: sweep(number, 4e-6, disturbed=True))
    assert latest(project, "smaller-rma") == []

    project.upload(16, sweep(16, 1e-6))
    project.measure(range(17, 20), lambda _: [result()])
    lapse = {"reason": "unreported", "since": sha(17), "last_verdict": "holds"}
    assert latest(project, "smaller-rma")[0]["lapse"] == lapse


def test_memory_is_judged_across_rank_counts_even_without_enough_cores(project):
    name = {"benchmark": "footprint", "metric": "memory_per_rank", "unit": "B"}
    memory = [
        result(ranks * 1e7, ranks=ranks, oversubscribed=ranks > 2, **name) for ranks in (2, 8)
    ]

    project.measure(range(7), lambda _: memory)

    assert latest(project, "memory-per-rank")[0]["findings"] == [
        "footprint memory_per_rank (8 ranks) uses 4× more memory than on 2 ranks: "
        "80 MB against 20 MB"
    ]
