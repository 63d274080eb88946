import sys

import pytest

from pgaswatch.system import processes


def test_a_long_build_shows_its_newest_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("pgaswatch.system.text.progress._FIRST_REMINDER_SECONDS", 0.05)
    build, env = processes.bash("echo configure; echo 'CC put.o'; sleep 0.5; exit 4", {})

    outcome = processes.run_logged(
        build, log=tmp_path / "log", timeout=30, env=env, progress="step 2"
    )

    assert outcome.exit_status == 4
    assert "  step 2, 0 s so far: CC put.o\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ranks", "status"),
    [(["exit 14"], 14), (["kill -9 $$"], -9), (["exit 0"], 0), (["exit 14", "sleep 2"], 0)],
)
def test_a_launcher_that_hangs_is_ended_once_only_failed_ranks_are_left(
    tmp_path, monkeypatch, ranks, status
):
    monkeypatch.setattr(processes, "_SECONDS_TO_BE_STUCK", 0.1)
    launcher = (
        "import subprocess, sys, time\n"
        "ranks = [subprocess.Popen(['sh', '-c', rank]) for rank in sys.argv[2:]]\n"
        "time.sleep(float(sys.argv[1]))"
    )
    command = [sys.executable, "-c", launcher, "600" if status else "1.5", *ranks]

    outcome = processes.run_logged(command, log=tmp_path / "log", timeout=60, is_launch=True)

    assert outcome.exit_status == status


def test_a_script_stops_at_its_first_error(tmp_path):
    command, env = processes.bash("false && echo no\necho one\nfalse | true\necho two", {})

    outcome = processes.run_logged(command, log=tmp_path / "log", timeout=30, env=env)

    assert outcome.describe("it") == "it exited with status 1\none"


def test_a_time_limit_shorter_than_one_check_holds(tmp_path):
    outcome = processes.run_logged(["sleep", "0.2"], log=tmp_path / "log", timeout=0.001)

    assert outcome.timed_out
