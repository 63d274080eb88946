"""A runtime that hangs at start-up, and a batch that somebody interrupts."""

import signal
from types import SimpleNamespace

from pgaswatch.batch.plan import Launch
from pgaswatch.batch.starts import Hangs

HANGS = 'launcher = ["sh", "-c", "echo >> \\"$STARTS\\"; exec sleep 600", "{ranks}"]'


def test_a_build_that_never_begins_is_given_up_after_three_launches(runner):
    runner.edit("launches = 1\nlaunch_timeout = 10", f"launches = 9\nstart_timeout = 0.5\n{HANGS}")
    starts = runner.folder / "starts"

    status, progress = runner("run", STARTS=str(starts))

    assert (status, len(starts.read_text())) == (3, 3), progress
    assert progress.count("is not launched again: 3 launches in a row never began") == 1
    assert "did not get through start-up within 0.5 s" in progress
    assert len(runner.items("runs")) == 3


def test_a_hang_at_one_scale_stops_no_other_scale_or_build():
    hangs = Hangs(SimpleNamespace(builds=[SimpleNamespace(label="old")]))
    few, many = (
        Launch(program="rma", benchmark="rma", variants=["shmem/rma"], ranks=ranks, nodes=1)
        for ranks in (1, 64)
    )
    for hung in (True, True, False, True, True):
        hangs.record(0, few, hung=False)
        hangs.record(0, many, hung=hung)
    assert not hangs.has_given_up(0, many)

    hangs.record(0, many, hung=True)

    given_up = [hangs.has_given_up(*step) for step in [(0, many), (0, few), (1, many)]]
    assert given_up == [True, False, False]


def interrupt(napper, commit):
    process = napper.start("run", commit, STALL_AT="3")
    napper.wait_for(lambda: napper.launches() == 3)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 3


def test_an_interrupted_batch_is_named_before_it_is_uploaded(napper):
    first, second = napper.add(0.001, 0.002)
    interrupt(napper, first)

    status, progress = napper("run", second)

    assert (status, set(napper.stored())) == (0, {first, second})
    assert f"runs of {first[:7]}) will be uploaded too" in progress


def test_one_with_other_settings_is_held_back_until_it_is_asked_for(napper):
    first, second = napper.add(0.001, 0.002)
    interrupt(napper, first)
    napper.edit("[agent]", '[environment]\nFI_PROVIDER = "tcp"\n[agent]')

    status, progress = napper("run", second)
    assert (status, set(napper.stored())) == (0, {second})
    assert "had other settings, and is held back" in progress

    status, progress = napper("upload")
    assert (status, set(napper.stored())) == (0, {first, second})
    assert "uploading the interrupted batch" in progress


def test_discarding_drops_only_the_interrupted_batch_and_the_agent_measures_it_again(napper):
    first, second = napper.add(0.001, 0.002)
    interrupt(napper, first)
    assert napper("run", "--no-upload", second)[0] == 0

    assert napper("upload", "--discard-interrupted")[0] == 0
    assert set(napper.stored()) == {second}

    assert napper("agent", "--once")[0] == 0
    assert first in napper.stored()
