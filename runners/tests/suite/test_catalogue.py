import shutil

from pgaswatch.suite import catalogue


def test_mode_files_stand_for_two_variants():
    assert catalogue.variants("rma", "upcxx") == ["upcxx/defer", "upcxx/eager"]
    programs = catalogue.programs("gups", "upcxx")
    assert {"upcxx/raw", "upcxx/rma-futures-eager"} < set(programs["gups-upcxx-eager"])
    assert {name.rpartition("-")[2] for name in programs["gups-upcxx-defer"]} == {"defer"}


def test_the_version_follows_the_sources_but_not_the_tests_or_the_folder(tmp_path, monkeypatch):
    version = catalogue.suite_version()
    copy = shutil.copytree(catalogue.suite_folder(), tmp_path / "copy")
    monkeypatch.setattr(catalogue, "suite_folder", lambda: copy)
    (copy / "tests/corrupt.cpp").write_text("")
    assert catalogue.suite_version() == version
    (copy / "families/gups/stream.hpp").write_text("")
    assert catalogue.suite_version() != version
