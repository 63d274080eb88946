"""An alert of UPC++ names its layer, but only where GASNet's own series tell."""

import pytest

from backend.tests.generated import BAD, noisy, result, sha


def measure(project, own, gasnet, noise=0.002, variant="upcxx/defer", versions=("1", "1")):
    """`own` and `gasnet` are each layer's nanoseconds, before and after."""
    for number in range(16):
        side = number >= BAD
        times = {
            variant: noisy(own[side] + gasnet[side], number),
            "gasnet/rma": noisy(gasnet[side], -number, deviation=noise),
        }
        results = [
            result(time * 1e-9, benchmark="rma", metric="put_latency", variant=name)
            for name, time in times.items()
        ]
        project.upload(number, results, dependencies={"GASNet-EX": versions[side]})
    [alert] = [each for each in project.alerts() if each["bad_commit"] == sha(BAD)]
    return alert["summary"]


@pytest.mark.parametrize(
    ("own", "gasnet", "options", "clause"),
    [
        ((100, 150), (20, 20), {}, ", in UPC++ itself:"),
        ((150, 100), (20, 20), {}, ", in UPC++ itself:"),
        ((100, 100), (20, 70), {"versions": ("1", "2")}, ", in GASNet, with a new version"),
        # GASNet became half as slow again, but that is a tenth of what UPC++ lost.
        ((100, 190), (20, 30), {}, ", in UPC++ itself:"),
    ],
)
def test_the_layer_is_the_one_that_gained_the_time(project, own, gasnet, options, clause):
    assert clause in measure(project, own, gasnet, **options)


@pytest.mark.parametrize(
    ("own", "gasnet", "options"),
    [
        pytest.param((100, 130), (20, 40), {}, id="both layers"),
        pytest.param((100, 150), (400, 400), {"noise": 0.1}, id="too noisy"),
        pytest.param((100, 150), (20, 20), {"versions": ("1", "2")}, id="a new GASNet"),
        pytest.param((100, 150), (20, 20), {"variant": "upcxx/localized"}, id="no counterpart"),
    ],
)
def test_no_layer_is_named_without_evidence(project, own, gasnet, options):
    summary = measure(project, own, gasnet, **options)

    assert "in GASNet" not in summary
    assert "in UPC++" not in summary
