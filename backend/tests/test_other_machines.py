"""One cause on several machines."""

from backend.tests.generated import BAD, commit, level, noisy, result, sha

COMMITS = range(24)


def measure(project, machine, numbers, factor=1.3, at=BAD, **changes):
    def results_at(number):
        return [result(noisy(level(number, factor, at), number, machine), **changes)]

    project.measure(numbers, results_at, machine=machine)


def without(*numbers):
    return [number for number in COMMITS if number not in numbers]


def seen_from(project, machine):
    [alert] = [alert for alert in project.alerts() if alert["machine"] == machine]
    return project.api.get(f"/alerts/{alert['id']}/machines").raise_for_status().json()


def ends(agreed):
    return agreed["good"]["hash"], agreed["bad"]["hash"], agreed["commit_count"]


def test_machines_that_agree_narrow_the_range_and_the_others_are_sorted(project):
    project.push([commit(number) for number in COMMITS])
    measure(project, "a", without(7, 8, 9))
    measure(project, "b", without(10, 11, 12))
    measure(project, "level", COMMITS, factor=1)
    measure(project, "later", COMMITS, at=17)
    measure(project, "faster", COMMITS, factor=0.7)
    measure(project, "behind", range(9))
    measure(project, "too few points", [0, 15])
    measure(project, "other scale", COMMITS, factor=1, ranks=2)

    seen = seen_from(project, "a")

    assert [alert["machine"] for alert in seen["alerts"]] == ["b"]
    assert ends(seen["agreed_range"]) == (sha(9), sha(BAD), 1)
    assert seen["unmoved"] == ["later", "level"]
    assert seen["undecided"] == ["behind", "faster", "other scale", "too few points"]
    assert seen_from(project, "b")["agreed_range"] == seen["agreed_range"]

    project.patch(f"/alerts/{seen['alerts'][0]['id']}", state="false_alarm")
    alone = seen_from(project, "a")
    assert (alone["alerts"], alone["agreed_range"]) == ([], None)


def test_machines_that_contradict_each_other_leave_no_range(project):
    project.push([commit(number) for number in COMMITS])
    measure(project, "wide", without(9, 10, 11, 12))
    measure(project, "early", COMMITS, at=9)
    measure(project, "late", COMMITS, at=12)

    seen = seen_from(project, "wide")

    assert (len(seen["alerts"]), seen["agreed_range"]) == (2, None)


def test_a_failure_lists_the_machines_that_kept_working(project):
    crash = result(metric="launch", status="failed", message="crashed", samples=[])
    for machine in ("a", "b"):
        project.measure(range(4), lambda at: [crash if at > 1 else result()], machine=machine)
    measure(project, "fine", range(4))
    measure(project, "behind", range(2))

    seen = seen_from(project, "a")

    assert ends(seen["agreed_range"]) == (sha(1), sha(2), 1)
    assert (seen["unmoved"], seen["undecided"]) == (["fine"], ["behind"])
