"""A project of generated timings at up to 256 ranks, with markup wherever a user can write."""

from backend.tests.generated import BAD, commit, noisy, result, sha

MARKUP = '<img src=x onerror="alert(1)"><a href="/x">%{y}</a>'
FORMULA = "=1+1 <b>bold</b>"
COMMITS = 24
VARIANTS = {"mpi/two-sided": 1.0, "upcxx/bulk": 1.03, "upcxx/array": 2.6, FORMULA: 1.4}


def results(number):
    for variant, factor in VARIANTS.items():
        for ranks in (1, 4, 16, 64, 256):
            is_slow = variant == "upcxx/bulk" and ranks >= 64 and number >= BAD
            compute = noisy(0.3 * factor, number, variant, ranks, deviation=0.004)
            sync = 0.004 * ranks**0.5 + 0.042 * is_slow
            yield result(
                compute + sync,
                variant=variant,
                ranks=ranks,
                params={"scaling": "weak"},
                control=variant.startswith("mpi"),
                phases={"compute": [compute], "sync": [sync]},
                levels={"0": [sync / 2], "1": [sync / 3]},
                message_sizes={"128": 40, "8192": int(20 * factor)},
            )


def fill(project):
    place = {"machine": "generated"}
    for number in range(COMMITS):
        subject = MARKUP if number == BAD else f"Change {number}"
        facts = {"compiler": "g++ 12" if number < 5 else "g++ 13"}
        failure = result(variant="upcxx/bulk", ranks=256, metric="launch", samples=[])
        failed = [failure | {"status": "timeout", "message": MARKUP}] * (number == 4)
        project.upload(
            commit(number, subject=subject), [*results(number), *failed], environment=facts, **place
        )
    project.upload(COMMITS - 1, list(results(0)), config="debug", **place)
    graph = {
        "branch": "main",
        "head": sha(COMMITS - 1),
        "commits": [],
        "releases": {"v1.0": sha(6)},
    }
    project.api.post(f"{project.route}/commits", json=graph).raise_for_status()
    project.patch(project.route, commit_url="https://forge.example.org/commit/{hash}")
    [alert] = [alert for alert in project.alerts() if alert["kind"] == "regression"]
    return alert
