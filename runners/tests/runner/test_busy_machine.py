"""What the runner does with launches that say that other work had their cores."""

import json

from pgaswatch.batch.suite.disturbance import repeat_disturbed
from pgaswatch.documents.runs import Result

# Each line of the file `denied` is one launch's share; the last holds from then on.
BUSY = r"""
echo >> launches
denied=$(head -n "$(wc -l < launches)" denied | tail -n 1)
[ "$denied" = 0 ] && disturbed=false || disturbed=true
sleep 0.05
echo '{"metric": "time", "unit": "s", "better": "lower", "samples": ['$(wc -l < launches)'],' \
  '"denied": '$denied', "disturbed": '$disturbed'}'
"""


def busy(napper, *shares):
    (napper.folder / "nap.sh").write_text(BUSY)
    (napper.folder / "denied").write_text("".join(f"{share}\n" for share in shares))
    return napper.add(0, 0)


def launches(napper):
    return (napper.folder / "launches").read_text().count("\n")


def test_a_disturbed_launch_is_repeated_and_replaced(napper):
    busy(napper, 0, 0.6, 0)

    status, errors = napper("run", "--no-upload")

    kept = [json.loads(file.read_text())["results"][0] for file in napper.spooled()]
    assert status == 0
    assert [result["samples"] for result in kept] == [[1], [3], [4]]
    assert "marked disturbed" not in errors


def test_on_a_machine_that_stays_busy_repeats_are_limited_and_the_user_is_told(napper):
    busy(napper, 0.6)
    napper.edit("launches = 3", "launches = 10")

    status, errors = napper("run", "--no-upload")

    assert status == 0
    assert 10 < launches(napper) < 30
    assert "1 of 1 timings are marked disturbed" in errors
    assert all(json.loads(file.read_text())["results"][0]["disturbed"] for file in napper.spooled())


def test_disturbed_launches_decide_no_verdict(napper):
    base, head = busy(napper, 0.6)

    status, errors = napper("compare", base, head)

    assert status == 3
    assert "nothing to compare" in errors


def test_a_repeat_replaces_only_what_was_disturbed_and_only_if_it_was_denied_less():
    def result(metric, value, denied):
        fields = {"benchmark": "b", "unit": "s", "better": "lower", "disturbed": denied > 0.1}
        return Result(metric=metric, samples=[value], denied=denied, **fields)

    first = [result("quiet", 5, 0), result("busy", 5, 0.5)]
    repeats = iter(
        [[result("quiet", 1, 0), result("busy", 9, 0.2)], [result("busy", 1, 0.4)]],
    )

    kept = repeat_disturbed(first, lambda _: next(repeats))

    assert [(each.samples, each.denied) for each in kept] == [([5], 0), ([9], 0.2)]
