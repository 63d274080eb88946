from pgaswatch.system import processes


def test_a_long_build_shows_its_newest_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(processes, "_SECONDS_BETWEEN_PROGRESS_LINES", 0.05)
    build = processes.bash("echo configure; echo 'CC put.o'; sleep 0.5; exit 4")

    outcome = processes.run_logged(build, log=tmp_path / "log", timeout=30, progress="step 2")

    assert outcome.exit_status == 4
    assert "  step 2, 0 s so far: CC put.o\n" in capsys.readouterr().err
