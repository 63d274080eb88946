"""What is new since someone last looked, and who has not reported."""

from datetime import UTC, datetime, timedelta

from backend.tests.generated import commit, level, noisy, result

LONG_AGO = "2020-01-01T00:00:00Z"


def morning(project, since):
    project.alerts()
    answer = project.api.get(f"{project.route}/morning", params={"since": since})
    return answer.raise_for_status().json()


def counts(found):
    parts = ("worse", "better", "updated", "unconfirmed")
    return {part: found[part]["count"] for part in parts if found[part]["count"]}


def ask_for_work(project, machine, **budget):
    agent = {"machine": machine, "config": "default", "agent": "one", **budget}
    project.api.post(f"{project.route}/leases", json=agent).raise_for_status()


def test_an_alert_is_news_when_it_is_raised_and_again_when_it_is_fixed(project):
    def measure(numbers):
        project.measure(numbers, lambda at: [result(noisy(2 if 15 <= at < 21 else 1, at))])

    measure(range(16))
    first = morning(project, LONG_AGO)
    assert (counts(first), first["run_count"]) == ({"unconfirmed": 1}, 16)

    measure(range(16, 21))
    second = morning(project, first["as_of"])
    assert counts(second) == {"worse": 1, "unconfirmed": 1}
    assert second["worse"]["items"][0]["id"] == first["unconfirmed"]["items"][0]["id"]
    assert counts(morning(project, second["as_of"])) == {"unconfirmed": 1}

    measure(range(21, 27))
    third = morning(project, second["as_of"])
    assert counts(third) == {"better": 1, "updated": 1}
    assert third["updated"]["items"][0]["state"] == "fixed"


def test_a_machine_is_late_after_one_night_unless_its_agent_has_nothing_to_do(project):
    def report(machine, number, hours_ago):
        started = datetime.now(UTC) - timedelta(hours=hours_ago)
        project.upload(number, [result(level(0))], machine=machine, started_at=started.isoformat())

    project.push([commit(number) for number in range(3)])
    report("on-time", 2, 8)
    report("missed", 1, 32)
    report("idle", 2, 200)
    report("stuck", 0, 200)
    ask_for_work(project, "idle")
    ask_for_work(project, "stuck")

    machines = project.items(f"{project.route}/machines")

    assert {
        each["machine"]: (each["late"], each["silent"], each["commits_behind"]) for each in machines
    } == {
        "on-time": (False, False, 0),
        "missed": (True, False, 1),
        "idle": (False, False, 0),
        "stuck": (True, True, 2),
    }


def test_an_agents_newest_word_on_its_budget_counts(project):
    ask_for_work(project, "earlier-release")
    for left in (8, 5.5):
        ask_for_work(project, "cluster-a", node_hours_left=left, node_hours_per_day=8)

    agents = project.items(f"{project.route}/agents")

    assert [(each["machine"], each["node_hours_left"]) for each in agents] == [
        ("cluster-a", 5.5),
        ("earlier-release", None),
    ]
