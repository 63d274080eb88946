import json
import math

import pytest

from backend.tests.generated import level, noisy, result
from backend.tests.local_servers import http_server
from backend.tests.test_notifications import add, once_delivered
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.priority import priority_of
from pgaswatch_server.alerts.schemas import Confirmation
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.series import Series


def judged(factor, count, of=1_700, kind="regression", cause="runtime", rerun=None, **fields):
    usual = {"margin": 0.005, "evidence": 50.0, "machine_size": 0.0, "layout_size": 0.0}
    changes = [
        Change(
            series=Series(benchmark="ft", metric=f"m{number}", ranks=1, better="lower"),
            kind=kind,
            shape="step",
            before=1.0,
            after=factor,
            size=math.log(factor),
            **usual | fields,
        )
        for number in range(count)
    ]
    spans = Span(9, 10), Span(9, 10)
    confirmation = rerun and Confirmation(job_id=1, verdict=rerun, base="a", head="b")
    candidate = AlertCandidate("m", kind, cause, "step", *spans, changes, False, confirmation)
    return priority_of(candidate, of)


@pytest.mark.parametrize(
    ("arguments", "priority", "words"),
    [
        ({"factor": 1.26, "count": 5, "of": 50_000}, "high", "5 of the machine's 50,000 series"),
        ({"factor": 3.0, "count": 1, "of": 50_000}, "high", "by at least 3×"),
        ({"factor": 2.0, "count": 1, "of": 50_000}, "normal", "by at least 2×"),
        ({"factor": 1.12, "count": 1, "of": 20}, "normal", "by at least 11%"),
        ({"factor": 1.12, "count": 1}, "low", "among so many series"),
        ({"factor": 1.02, "count": 1, "of": 1}, "low", "among so many series"),
        ({"factor": 1.5, "count": 9, "margin": 0.5}, "low", "noise"),
        ({"factor": 1.5, "count": 9, "layout_size": 0.45}, "low", "flipped"),
        (
            {"factor": 1.5, "count": 9, "returned_commit_id": 40},
            "high",
            "one of them by at least 1.5×",
        ),
        ({"factor": 1.5, "count": 9, "rerun": "not_reproduced"}, "low", "did not reproduce"),
        ({"factor": 1.5, "count": 9, "cause": "machine"}, "normal", "the machine is the cause"),
        ({"factor": 1.0, "count": 1, "kind": "failure"}, "high", "stopped working"),
        ({"factor": 1.02, "count": 1, "rerun": "confirmed"}, "normal", "confirmed"),
        ({"factor": 1.3, "count": 1, "in_batch": True}, "normal", "Interleaved"),
    ],
)
def test_priority_and_its_reason(arguments, priority, words):
    found, reason = judged(**arguments)

    assert found == priority
    assert words in reason


def test_low_alerts_are_listed_and_sent_only_to_those_who_ask(project):
    heard = {"/default": [], "/low": [], "/high": []}

    def answer(path, headers, body):
        heard[path] += [alert["priority"] for alert in json.loads(body)["alerts"]]
        return 200, {}

    with http_server(answer) as url:
        add(project, kind="webhook", target=f"{url}/default")
        for lowest in ("low", "high"):
            add(project, kind="webhook", target=f"{url}/{lowest}", lowest_priority=lowest)
        for machine, factor in {"a": 1.03, "b": 1.12, "c": 2.0}.items():
            for number in range(16):
                timing = result(noisy(level(number, factor), number))
                project.upload(number, [timing], machine=machine)
        once_delivered(project, lambda: sum(map(len, heard.values())) == 6)

    assert {path: sorted(priorities) for path, priorities in heard.items()} == {
        "/default": ["high", "normal"],
        "/low": ["high", "low", "normal"],
        "/high": ["high"],
    }
    assert len(project.alerts()) == 3
    assert [alert["machine"] for alert in project.alerts(priority="low")] == ["a"]
    exported = project.api.get(f"{project.route}/records").json()["alerts"]
    assert sorted(alert["priority"] for alert in exported) == ["high", "low", "normal"]
