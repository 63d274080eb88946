import pytest


@pytest.mark.parametrize(
    ("launches", "said"),
    [("2", "2, as suite.launches says"), ('"adaptive"', "3, since adapting needs earlier timings")],
)
def test_a_dry_run_says_how_often_each_commit_is_launched(napper, launches, said):
    napper.add(0.01)
    napper.edit("launches = 3", f"launches = {launches}")

    assert napper("run", "--dry-run")[0] == 0
    assert f"Launches of each commit: {said}" in napper.output
