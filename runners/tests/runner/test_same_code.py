"""Commits of the sample runtime that change no code, from the runner to the server."""

import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.batch.machine_code.identity import Fingerprint
from pgaswatch.documents.runs import Result, Run
from pgaswatch.measuring.scheduling.ledger import TRIAL_EVERY, Ledger
from runners.tests.runner.test_adaptive_launches import built
from testbed.sample_history import commit_files
from testbed.sample_mistakes import extra_instructions


def test_only_new_code_is_launched_compared_or_bisected(runner):
    runner.edit("launch_timeout = 10", "launch_timeout = 60")
    runner.edit('["gups"]', '["rma"]')
    runner.edit("ranks = [2]", "ranks = [1]")
    folder, first = runner.runtime.folder, runner.runtime.commits[0]
    base = runner.commit(extra_instructions(0).source())
    docs = [commit_files(folder, "Explain", {"NOTES": str(number)}) for number in range(2)]
    guilty = runner.commit(extra_instructions(40).source())
    head = commit_files(folder, "Explain", {"NOTES": "more"})

    assert runner("run", first, runner.runtime.commits[1])[0] == 0
    assert runner.output.splitlines()[1] == f"{runner.runtime.commits[1]}  same code: rma"
    series = runner.items("series?metric=put_latency")[0]["id"]
    history, same = (
        runner.service.get(f"/series/{series}/{each}") for each in ("history", "same-code")
    )
    assert [point["commit"] for point in history["items"]] == [first]
    assert [point["commit"] for point in same["items"]] == [runner.runtime.commits[1]]

    status, progress = runner("compare", "--format", "junit", base, docs[-1])
    assert status == 0, progress
    assert 'tests="1" failures="0"' in runner.output
    assert "no code that the suite runs has changed" in runner.output + progress
    assert "[round" not in progress

    counting = ("--count-instructions", "--metric", "put_latency")
    status, progress = runner("compare", *counting, base, head)
    assert status == 1, progress
    assert re.search(rf"differs in .*shmem_putmem \({guilty[:7]}\)", runner.output + progress)

    batches = set(runner.folder.glob("work/*/batches/*bisect*"))
    status, progress = runner("bisect", *counting, base, head)
    assert (status, runner.output.strip()) == (0, guilty), progress
    assert set(runner.folder.glob("work/*/batches/*bisect*")) == batches


def measure(ledger, builds, codes, chosen, status="ok"):
    """Returns the numbers of the commits that are launched, and those of their anchors."""
    line = [build.commit.hash for build in builds]
    for build, code in zip(builds, codes, strict=True):
        build.fingerprints = {"rma": Fingerprint(code, code)}
    choice = ledger.choose([builds[at] for at in chosen], {"rma": ""}, lambda _: line, skips=True)
    launched = [build for build in choice.new if not build.left_out]
    fields = {"metric": "t", "unit": "s", "better": "lower", "samples": [1], "message": "why"}
    results = [Result(benchmark="rma", status=status, **fields)]
    runs = [Run.model_construct(commit=build.commit, results=results) for build in launched]
    ledger.learn(choice, runs, is_whole=True)
    return [line.index(each.commit.hash) for each in launched], sorted(
        map(line.index, choice.anchors)
    )


def test_a_return_to_older_code_is_launched_beside_the_last_measured_commit(tmp_path):
    history = Ledger(tmp_path / "ledger"), built(6), "aabbaa"

    assert measure(*history, range(4)) == ([0, 2], [])
    assert measure(*history, [4]) == ([4], [2])
    assert measure(*history, [5]) == ([], [])
    assert measure(*history, [2]) == ([2], [0])


def test_code_that_failed_is_launched_again(tmp_path):
    history = Ledger(tmp_path / "ledger"), built(3), "aaa"

    assert measure(*history, [0], "failed") == ([0], [])
    assert measure(*history, [1, 2]) == ([1], [0])


def test_a_small_share_of_the_same_code_is_launched(tmp_path):
    commits = 2 * TRIAL_EVERY + 2
    history = Ledger(tmp_path / "ledger"), built(commits), "a" * commits

    launched = [at for night in range(commits) for at in measure(*history, [night])[0]]

    assert launched == [0, TRIAL_EVERY, 2 * TRIAL_EVERY]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("abc", min_size=1, max_size=8), st.randoms(use_true_random=False))
def test_every_code_is_launched_in_any_order_of_nights(tmp_path_factory, codes, chance):
    history = Ledger(tmp_path_factory.mktemp("ledger") / "ledger"), built(len(codes)), codes
    nights = chance.sample(range(len(codes)), len(codes))

    launched = [at for night in nights for at in measure(*history, [night])[0]]

    assert {codes[at] for at in launched} == set(codes)
    assert len(launched) <= 1 + sum(old != new for old, new in pairwise(codes))
